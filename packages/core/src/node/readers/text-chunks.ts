import { DataError, LimitError, OptionError, quote } from "../../errors";
import { displayName, readBytes } from "../files/input";

/** The longest line, table row or unbroken word, in characters. */
export const MAX_LINE_LENGTH = 2 ** 25;

/** V8 maps fresh memory for each string over 128 KiB, which costs more than decoding it. */
const PIECE_BYTES = 2 ** 16;

const SPREADSHEET = /\.(xlsx|xlsm|ods|numbers)$/i;

/** How a zip archive starts, which today's workbooks are, and how an Excel 97 workbook does. */
const WORKBOOK_STARTS = ["504b0304", "d0cf11e0"];

export interface TextOptions {
  readonly encoding?: string;
  readonly signal?: AbortSignal;
  /** The file's content, if `previewText` has opened it. */
  readonly bytes?: AsyncIterable<Uint8Array>;
  /** Given each chunk with its own line ends, and whether the file is UTF-8 without a byte-order mark. */
  readonly onSource?: (text: string, isPlainUtf8: boolean) => void;
}

/** Exports leave a stray NUL now and then. Many of them mean binary data, or UTF-16 read as bytes. */
const isBinary = (text: string) =>
  text.includes("\0") && text.slice(0, 1000).split("\0").length > Math.min(text.length / 4, 100);

/** Streams a file as text, cut anywhere, with every kind of line end as `\n`. */
export async function* readText(
  path: string,
  { encoding = "utf-8", signal, onSource, bytes: opened }: TextOptions,
): AsyncGenerator<string> {
  // The East Asian encodings take a while to load.
  const { getBOMEncoding, normalizeEncoding, TextDecoder } = await (encoding === "utf-8"
    ? import("@exodus/bytes/encoding-lite.js")
    : import("@exodus/bytes/encoding.js"));
  if (!normalizeEncoding(encoding)) {
    throw new OptionError(
      `\`encoding\` must be a name such as utf-8, utf-16le or windows-1252, not ${quote(encoding)}`,
    );
  }
  if (SPREADSHEET.test(path)) throw new DataError(`${path} is a workbook; save its sheet as CSV`);
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let isPlainUtf8 = true;
  const decode = (bytes?: Uint8Array) => {
    if (!decoder) {
      if (bytes && WORKBOOK_STARTS.includes(Buffer.from(bytes.subarray(0, 4)).toString("hex")))
        throw new DataError(`${displayName(path)} is a workbook or an archive; save its table as CSV`);
      const marked = bytes && getBOMEncoding(bytes);
      decoder = new TextDecoder(marked ?? encoding, { fatal: true });
      isPlainUtf8 = !marked && decoder.encoding === "utf-8";
    }
    try {
      const text = decoder.decode(bytes, { stream: bytes !== undefined });
      if (!isBinary(text)) return text;
    } catch {
      // Reported below, as binary content is: both mean that this is not text in this encoding.
    }
    throw new DataError(
      `${displayName(path)} is not ${decoder.encoding.toUpperCase()} text; ` +
        "save it as UTF-8 text or CSV, or set `encoding` (to windows-1252 or utf-16le, for example)",
    );
  };
  const normalised = (text: string) => {
    onSource?.(text, isPlainUtf8);
    return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
  };
  // A carriage return waits for the next chunk, which may start with its line feed.
  let held = "";
  for await (const bytes of opened ?? readBytes(path)) {
    signal?.throwIfAborted();
    for (let start = 0; start < bytes.length; start += PIECE_BYTES) {
      const text = held + decode(bytes.subarray(start, start + PIECE_BYTES));
      held = text.endsWith("\r") ? "\r" : "";
      yield normalised(held ? text.slice(0, -1) : text);
    }
  }
  decode();
  if (held) yield normalised(held);
}

/** Cuts text only after a line end. With `breakLongLines`, a line past a megabyte is cut after a space. */
export async function* wholeLines(
  chunks: AsyncIterable<string>,
  path: string,
  breakLongLines = false,
): AsyncGenerator<string> {
  let open = "";
  for await (const chunk of chunks) {
    let cut = chunk.lastIndexOf("\n") + 1;
    if (cut === 0 && breakLongLines && open.length > 2 ** 20) cut = chunk.lastIndexOf(" ") + 1;
    if (cut > 0) {
      yield open + chunk.slice(0, cut);
      open = "";
    }
    open += chunk.slice(cut);
    if (open.length > MAX_LINE_LENGTH) {
      throw new LimitError(`${displayName(path)} has a line of over ${MAX_LINE_LENGTH} characters`);
    }
  }
  if (open !== "") yield `${open}\n`;
}

/** The lines of a chunk from `wholeLines`. */
export const linesOf = (chunk: string) => chunk.slice(0, -1).split("\n");

/** Streams a file's lines with their numbers, leaving out blank ones. */
export async function* readLines(
  path: string,
  options: TextOptions = {},
): AsyncGenerator<{ text: string; line: number }> {
  let line = 0;
  for await (const chunk of wholeLines(readText(path, options), path)) {
    for (const text of linesOf(chunk)) {
      line++;
      if (text.trim() !== "") yield { text, line };
    }
  }
}
