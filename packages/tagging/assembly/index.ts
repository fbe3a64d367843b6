export { beginSentence, exponentiate, propagate, pullBack, rescale, useChunk } from "./columns";
export { applyMap } from "./linear-map";
export { combine, dot, keepDescending, multiply, precondition, pseudoGradient, stepWithinOrthant, toVariances } from "./vectors";
