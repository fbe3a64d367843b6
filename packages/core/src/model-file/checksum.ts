import crc32 from "crc-32";

/** Continues a CRC-32 over more bytes. */
export type Crc32 = (bytes: Uint8Array, value: number) => number;

/** A running CRC-32. It finds accidental change, and is no defence against a deliberate one. */
export class Checksum {
  private value = 0;

  /** Node has a faster `step` than the one that runs anywhere. */
  constructor(private readonly step: Crc32 = crc32.buf) {}

  update(bytes: Uint8Array): this {
    if (bytes.length > 0) this.value = this.step(bytes, this.value);
    return this;
  }

  toString(): string {
    return `crc32:${(this.value >>> 0).toString(16).padStart(8, "0")}`;
  }
}
