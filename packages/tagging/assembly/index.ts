export { beginSentence, exponentiate, propagate, pullBack, rescale, useChunk } from "./columns";
export { applyMap } from "./linear-map";
export { toVariances } from "./rows";
export {
  combine,
  dot,
  keepDescending,
  multiply,
  precondition,
  pseudoGradient,
  stepWithinOrthant,
} from "./vectors";
