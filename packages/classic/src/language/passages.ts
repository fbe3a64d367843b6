import { type Controls, DataError, ProgressMeter, type Source, type TokenVocabulary } from "@woodchuck/core";

/** Short passages are joined up to this many characters, so that a neural model gets full batches. */
const BATCH_LENGTH = 2 ** 15;

/** Held-out text in batches of whole lines. A string is one passage, and not its characters. */
export async function* batchesOf(passages: Source<string>, controls: Controls): AsyncGenerator<string> {
  const meter = new ProgressMeter(controls, "scoring", "characters");
  let batch = "";
  for await (const passage of typeof passages === "string" ? [passages] : passages) {
    if (typeof passage !== "string") throw new DataError(`a text must be a string, not ${typeof passage}`);
    batch += passage.endsWith("\n") ? passage : `${passage}\n`;
    if (meter.advance(passage.length)) await meter.pause();
    if (batch.length < BATCH_LENGTH) continue;
    yield batch;
    batch = "";
  }
  if (batch !== "") yield batch;
}

/** The ids of a passage's sentences. Blank lines are skipped, as they are in training. */
export function sentenceIds(vocabulary: TokenVocabulary, passage: string): Int32Array {
  const { endId } = vocabulary;
  const { ids } = vocabulary.encodeLines(passage);
  let length = 0;
  for (let at = 0, previous = endId; at < ids.length; previous = ids[at++])
    if (ids[at] !== endId || previous !== endId) ids[length++] = ids[at];
  return ids.subarray(0, length);
}
