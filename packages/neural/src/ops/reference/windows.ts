import { randomAt, SENTENCE_END } from "@woodchuck/core";
import type { SamplingJob, TrainingBlock } from "../negative-sampling";

/** One centre word's training examples. All its contexts share one set of negatives. */
export interface Window {
  readonly contexts: readonly number[];
  /** The centre word, and then the negatives. */
  readonly targets: readonly number[];
}

/**
 * Clears the bits in which positions that share their negatives differ. Eight positions, 32 apart,
 * draw the same ones: near enough for the rows to be in the cache, and too far to share a context.
 */
const NOISE_GROUP = ~0xe0;

export function drawNoise(
  { noise, wordCount }: Pick<SamplingJob, "noise" | "wordCount">,
  random: number,
): number {
  const bucket = random % wordCount;
  return random <= noise[2 * bucket] ? bucket : noise[2 * bucket + 1];
}

/**
 * The windows of a block. Every choice derives from the block's seed and a position, so kernels make
 * the same choices in whatever order they work.
 */
export function* windowsOf({ ids, seed }: TrainingBlock, job: SamplingJob): Generator<Window> {
  const wordOf = (id: number) => job.types[2 * id];
  const kept = Array.from(ids, (id, position) => ({ id, position, random: randomAt(seed, position) })).filter(
    ({ id, random }) => id === SENTENCE_END || random < job.types[2 * id + 1],
  );
  for (const [centre, { id, position, random }] of kept.entries()) {
    if (id === SENTENCE_END) continue;
    const reach = 1 + (randomAt(random, 1) % job.window);
    const contexts: number[] = [];
    for (const direction of [-1, 1]) {
      for (let distance = 1; distance <= reach; distance++) {
        const context = kept[centre + direction * distance]?.id ?? SENTENCE_END;
        if (context === SENTENCE_END) break;
        contexts.push(wordOf(context));
      }
    }
    const groupRandom = randomAt(seed, position & NOISE_GROUP);
    const negatives = Array.from({ length: job.negatives }, (_, draw) =>
      drawNoise(job, randomAt(groupRandom, 2 + draw)),
    );
    if (contexts.length > 0) yield { contexts, targets: [wordOf(id), ...negatives] };
  }
}
