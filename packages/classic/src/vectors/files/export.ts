import { DataError, denseMatrix, encodeUtf8, quote, withRoom, type WordVectors } from "@woodchuck/core";

/** The bytes of a word2vec file, which gensim and most other tools open. */
export function exportWord2vec(vectors: WordVectors, format: "binary" | "text" = "binary"): Uint8Array {
  const { size, dim } = vectors;
  const matrix = denseMatrix(vectors, "the word2vec format");
  let bytes = new Uint8Array(matrix.byteLength + 16 * size);
  let length = 0;
  const append = (more: Uint8Array) => {
    bytes = withRoom(bytes, length + more.length);
    bytes.set(more, length);
    length += more.length;
  };
  const newline = encodeUtf8("\n");
  append(encodeUtf8(`${size} ${dim}\n`));
  for (let id = 0; id < size; id++) {
    const word = vectors.wordAt(id);
    if (/[ \t\r\n]/.test(word))
      throw new DataError(`the word2vec format cannot hold ${quote(word)}, a word with white space in it`);
    const row = matrix.subarray(id * dim, (id + 1) * dim);
    append(encodeUtf8(`${word} `));
    if (format === "binary") append(new Uint8Array(row.buffer, row.byteOffset, row.byteLength));
    // Nine digits tell any two 32-bit floats apart.
    else append(encodeUtf8(Array.from(row, (value) => value.toPrecision(9)).join(" ")));
    append(newline);
  }
  return bytes.subarray(0, length);
}
