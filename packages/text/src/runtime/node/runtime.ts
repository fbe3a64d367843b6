import { createRequire } from "node:module";
import { WordKernel } from "../../preprocessing/word-kernel";
import type { StemmerLibrary } from "../web";

export const createWordKernel = () => new WordKernel();

/** Node can read one language when it is first used, and without making its callers wait on a promise. */
export const loadSnowball: StemmerLibrary = (specifier) => {
  try {
    return (createRequire(import.meta.url)(specifier) as { stemmer: (word: string) => string }).stemmer;
  } catch {
    // A server that was bundled has no node_modules. It adds its stemmers as a browser does.
    return undefined;
  }
};
