// Where the word kernel keeps what.

/** The most text that one call takes. */
export const WINDOW = 1 << 16;
export const SLOT_BITS = 17;
/** Vectors are read past both ends of the text. */
export const SLACK = 128;

export const LONGEST_KEY = 12;

/** `LONGEST_KEY` + 1 bytes of ones and then zeros, from which a mask of any length can be read. */
export const MASK = 0;
export const TEXT = SLACK;
/** The start, the end and the id of each token, and the positions of those that the cache lacks. */
export const STARTS = TEXT + WINDOW + SLACK;
export const ENDS = STARTS + 4 * WINDOW + SLACK;
export const IDS = ENDS + 4 * WINDOW + SLACK;
export const MISSES = IDS + 4 * WINDOW;
/** The cache. A slot holds a word of up to twelve bytes, filled up with zeros, and its id. */
export const SLOTS = MISSES + 4 * WINDOW;
export const END = SLOTS + (16 << SLOT_BITS);
