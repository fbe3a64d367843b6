import crc32 from "crc-32";

/** A running CRC-32. It finds accidental change, and is no defence against a deliberate one. */
export class Checksum {
  private value = 0;

  update(bytes: Uint8Array): this {
    this.value = crc32.buf(bytes, this.value);
    return this;
  }

  toString(): string {
    return `crc32:${(this.value >>> 0).toString(16).padStart(8, "0")}`;
  }
}
