import { ModelFileError, withRoom } from "@woodchuck/core";

/** Writes whole numbers at seven bits to a byte, so that the many small ones take one byte each. */
export class VarintWriter {
  private bytes = new Uint8Array(1024);
  private length = 0;

  write(value: number): void {
    if (this.length + 5 > this.bytes.length) this.bytes = withRoom(this.bytes, this.length + 5);
    for (; value > 127; value >>>= 7) this.bytes[this.length++] = value | 128;
    this.bytes[this.length++] = value;
  }

  writeSigned(value: number): void {
    this.write(((value << 1) ^ (value >> 31)) >>> 0);
  }

  finish(): Uint8Array {
    return this.bytes.subarray(0, this.length);
  }
}

export class VarintReader {
  private at = 0;

  constructor(private readonly bytes: Uint8Array) {}

  /** The next number, which must be below `bound`. */
  read(bound = 2 ** 31): number {
    const { bytes } = this;
    let value = 0;
    for (let shift = 0; this.at < bytes.length && shift < 32; shift += 7) {
      const byte = bytes[this.at++];
      value |= (byte & 127) << shift;
      if (byte > 127) continue;
      if (value >= 0 && value < bound) return value;
      break;
    }
    throw new ModelFileError("the tagger's features or weights are damaged");
  }

  readSigned(): number {
    const value = this.read();
    return (value >> 1) ^ -(value & 1);
  }
}
