import portable from "crc-32";

/** Continues a CRC-32 over more bytes. In Node, `#crc32` resolves to zlib's, which is several times as fast. */
export const crc32: (bytes: Uint8Array, value: number) => number = portable.buf;
