// Where the BPE kernel keeps what. Most of it is never touched, and so never resident.

/** The most text that one call takes. */
export const WINDOW = 1 << 14;
/** Merging searches the whole word for each pair, which is too slow for a longer word. */
export const LONGEST_WORD = 255;
export const SLOT_BITS = 19;
/** Vectors are read and written past the end of a text or a list. */
const SLACK = 64;
const WORD_ARRAY = 4 * (LONGEST_WORD + 1) + SLACK;

/** A byte for each code point, which is 0 until it is met. */
export const CLASSES = 0;
export const TEXT = CLASSES + (1 << 21);
export const TOKENS = TEXT + WINDOW + SLACK;

/** The id of each byte, and the rank + 1 of each pair of bytes that has been met. */
export const BYTE_IDS = TOKENS + 4 * WINDOW + SLACK;
export const BYTE_PAIRS = BYTE_IDS + 4 * 256;

/** The word being merged, as a linked list with a place for each byte. */
export const IDS = BYTE_PAIRS + 4 * 256 * 256;
export const KEYS = IDS + WORD_ARRAY;
export const NEXTS = KEYS + WORD_ARRAY;
export const PREVIOUSES = NEXTS + WORD_ARRAY;

/** The word cache: a hash table of the addresses of records, and the records in order of arrival. */
export const SLOTS = PREVIOUSES + WORD_ARRAY;
export const RECORDS = SLOTS + (4 << SLOT_BITS);

/** The merges, and after them the hash table of their pairs. */
export const MERGES = RECORDS + (1 << 24);

/** Hashes multiply by this: 2 ** 64 over the golden ratio. */
export const GOLDEN: u64 = (u64(0x9e3779b9) << 32) | u64(0x7f4a7c15);
