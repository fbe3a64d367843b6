import { type Controls, DataError, encodeUtf8, OptionError, ProgressMeter, quote } from "@woodchuck/core";
import type { LanguageVocabulary } from "../../language/vocabulary/language-vocabulary";
import { NgramModel } from "../model/ngram-model";
import type { NgramRows } from "../model/rows";
import { RowWriter } from "./row-writer";

const CHUNK_BYTES = 2 ** 20;

/** Streams a model as an ARPA file, laid out as KenLM's `lmplz` does it. */
export async function* exportArpa(model: NgramModel, controls: Controls = {}): AsyncGenerator<Uint8Array> {
  if (!(model instanceof NgramModel)) throw new OptionError("only an n-gram model can be written as ARPA");
  if (!model.normalized)
    throw new OptionError("ARPA cannot express stupid backoff; train with another `smoothing`");
  const { vocabulary, ngramCounts } = model;
  checkTokens(vocabulary);
  const total = ngramCounts.reduce((sum, count) => sum + count);
  const meter = new ProgressMeter(controls, "writing", "n-grams", total);
  const writer = new RowWriter(vocabulary.words);

  yield encodeUtf8(`\\data\\\n${ngramCounts.map((count, k) => `ngram ${k + 1}=${count}\n`).join("")}`);
  let opened = 0;
  // An order without n-grams still has its heading.
  function* openUpTo(order: number) {
    yield writer.take();
    while (opened < order) yield encodeUtf8(`\n\\${++opened}-grams:\n`);
  }
  for (const rows of model.rows()) {
    if (rows.order > opened) yield* openUpTo(rows.order);
    writer.add(rows.order === 1 ? withCertainStart(rows, vocabulary.startId) : rows);
    if (writer.length >= CHUNK_BYTES) yield writer.take();
    if (meter.advance(rows.log10Probabilities.length)) await meter.pause();
  }
  yield* openUpTo(model.order);
  yield encodeUtf8("\n\\end\\\n");
  meter.report();
}

/** `<s>` is never predicted, so no reader uses its probability. KenLM writes it as log₁₀ 1. */
function withCertainStart(unigrams: NgramRows, startId: number): NgramRows {
  const { ids, log10Probabilities } = unigrams;
  return {
    ...unigrams,
    log10Probabilities: log10Probabilities.map((value, at) => (ids[at] === startId ? 0 : value)),
  };
}

function checkTokens({ words }: LanguageVocabulary): void {
  const { bytes, offsets } = words.toArrays();
  const at = bytes.findIndex((byte) => byte === 0x20 || (byte >= 0x09 && byte <= 0x0d));
  if (at < 0) return;
  const token = words.at(offsets.findIndex((offset) => offset > at) - 1);
  throw new DataError(
    `ARPA cannot hold the token ${quote(token)}, as it has white space; use byte-level BPE`,
  );
}
