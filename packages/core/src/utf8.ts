const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export const encodeUtf8 = (text: string): Uint8Array => encoder.encode(text);

/** Decodes UTF-8. A leading U+FEFF is text like any other. */
export const decodeUtf8 = (bytes: Uint8Array): string => decoder.decode(bytes);

/** Bytes that follow the text in a `Utf8Buffer`, so that look-ups may read a machine word at a time. */
export const PADDING = 12;

/** A reusable buffer that holds one string as UTF-8. */
export class Utf8Buffer {
  bytes = new Uint8Array(256);
  view = new DataView(this.bytes.buffer);
  length = 0;

  write(text: string): this {
    this.reserve(3 * text.length);
    this.length = encoder.encodeInto(text, this.bytes).written;
    return this;
  }

  writeBytes(bytes: Uint8Array): this {
    this.reserve(bytes.length);
    this.bytes.set(bytes);
    this.length = bytes.length;
    return this;
  }

  private reserve(length: number): void {
    if (length + PADDING <= this.bytes.length) return;
    this.bytes = new Uint8Array(Math.max(length + PADDING, 2 * this.bytes.length));
    this.view = new DataView(this.bytes.buffer);
  }
}
