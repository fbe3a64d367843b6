import type { WordKernel } from "../preprocessing/word-kernel";

/** Gives the stemmer in a module, if the runtime can load one on demand. */
export type StemmerLibrary = (specifier: string) => ((word: string) => string) | undefined;

/** A browser cannot. Naming no module here keeps every language out of a bundle that did not ask for it. */
export const loadSnowball: StemmerLibrary = () => undefined;

/** The kernel repays its size only on megabytes of text, so a bundle goes without. */
export const createWordKernel = (): WordKernel | undefined => undefined;
