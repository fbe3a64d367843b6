import { word2vecOptions, type Word2vecSettings } from "./options";

/** word2vec's five epochs suit texts between these sizes, in tokens. */
const [SMALL, LARGE] = [16e6, 1e8];
const MOST_EPOCHS = 50;
/** Many passes over a small new text would undo what the earlier vectors knew. */
const MOST_CONTINUED_EPOCHS = 5;

/** A small text needs more passes for its vectors to settle, and a huge one repeats itself enough in fewer. */
function epochsFor(tokens: number): number {
  const usual = Math.max(SMALL, Math.min(LARGE, tokens));
  return Math.max(1, Math.min(MOST_EPOCHS, Math.round(5 * Math.sqrt(usual / tokens))));
}

/** Fills in the options that follow from the size of the text. */
export function tuningFor(settings: Word2vecSettings, tokens: number) {
  return {
    dim: settings.dim ?? 100,
    epochs: settings.epochs ?? Math.min(epochsFor(tokens), settings.from ? MOST_CONTINUED_EPOCHS : Infinity),
  };
}

/** How continued training fits its output vectors. A low rate, given to spare the earlier vectors, must not slow that. */
export const refitFor = (epochs: number) => ({
  epochs: Math.ceil(epochs / 4),
  learningRate: word2vecOptions.learningRate.fallback,
});
