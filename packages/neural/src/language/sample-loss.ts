import type { LanguageCorpus } from "@woodchuck/classic";
import type { Network } from "./network";
import { TrainingText } from "./training-text";

/** Enough to tell a model from a guess. The streams are spread out, as the start of a text is seldom typical. */
const SAMPLE = { streams: 16, steps: 32, resetRate: 0, seed: 1 };

/** Makes the function that gives the exact mean loss of the present weights on a sample of the training text. */
export function sampleLoss(network: Network, text: LanguageCorpus): () => Promise<number> {
  const { ops, architecture } = network;
  const batch = new TrainingText(text, { ...SAMPLE, window: architecture.window }).batchAt(0);
  const memory = network.createMemory(SAMPLE.streams);
  return async () => {
    const reads: Promise<Float32Array>[] = [];
    ops.tidy(() => void reads.push(ops.read(network.logProbabilities(batch, memory))));
    const scores = await reads[0];
    return -scores.reduce((sum, score) => sum + score, 0) / scores.length;
  };
}
