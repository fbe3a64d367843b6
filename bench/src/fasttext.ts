import { availableParallelism } from "node:os";
import { measure, workPath } from "./measure";

const model = () => workPath("fasttext.bin");

/** Trains fastText's classifier on every core. `testFastText` and `predictFastText` use the latest model. */
export function trainFastText(path: string, settings: string) {
  const flags = `${settings} -thread ${availableParallelism()} -verbose 0`.split(" ");
  return measure("fasttext", ["supervised", "-input", path, "-output", workPath("fasttext"), ...flags]);
}

/** The accuracy on a file of labelled lines. */
export const testFastText = (path: string) =>
  Number(/P@1\s+(\S+)/.exec(measure("fasttext", ["test", model(), path]).stdout)?.[1]);

export const predictFastText = (path: string) => measure("fasttext", ["predict", model(), path]);
