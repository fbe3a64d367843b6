import { crc32 } from "#crc32";

/** A running CRC-32. It finds accidental change, and is no defence against a deliberate one. */
export class Checksum {
  private value = 0;

  update(bytes: Uint8Array): this {
    if (bytes.length > 0) this.value = crc32(bytes, this.value) >>> 0;
    return this;
  }

  toString(): string {
    return `crc32:${this.value.toString(16).padStart(8, "0")}`;
  }
}
