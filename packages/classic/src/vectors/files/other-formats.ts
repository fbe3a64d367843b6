/** Files that are often taken for vector files, by their first bytes. */
const OTHER_FORMATS: readonly (readonly [start: readonly number[], message: string])[] = [
  [
    [0xba, 0x16, 0x4f, 0x2f],
    "this is fastText's own .bin model; use the .vec file that fastText writes beside it",
  ],
  [[0x50, 0x4b, 0x03, 0x04], "this is a zip archive; unpack it, and name the file of vectors inside"],
  [
    [0x93, 0x4e, 0x55, 0x4d],
    "this is a NumPy array, which holds no words; save the vectors in word2vec's format",
  ],
  [[0x80], "this is a Python pickle; in gensim, write the vectors with save_word2vec_format"],
  [[0xff, 0xfe], "this file is UTF-16; save it as UTF-8"],
  [[0xfe, 0xff], "this file is UTF-16; save it as UTF-8"],
];

/** The bytes that it takes to tell them. */
export const SIGNATURE_BYTES = 4;

/** What to do about a file in a format that is known and not read. */
export function otherFormat(bytes: Uint8Array): string | undefined {
  return OTHER_FORMATS.find(([start]) => start.every((byte, at) => bytes[at] === byte))?.[1];
}
