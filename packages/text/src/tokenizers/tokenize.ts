import { IntList, option, resolveOptions, Utf8Buffer } from "@woodchuck/core";
import { widthOf } from "./characters";
import type { Scanner } from "./scanner";
import { scanWhitespace } from "./whitespace";
import { scanWords } from "./words";

export const scanners = { words: scanWords, whitespace: scanWhitespace } satisfies Record<string, Scanner>;

export type TokenizerName = keyof typeof scanners;

export const tokenizerOption = option.choice(
  "words",
  Object.keys(scanners) as TokenizerName[],
  "how text is split into tokens",
);

export interface Token {
  readonly text: string;
  /** Offsets into the original string, as `slice` takes them. */
  readonly start: number;
  readonly end: number;
}

const utf8 = /* @__PURE__ */ new Utf8Buffer();
const spans = /* @__PURE__ */ new IntList();

/** Splits a string into tokens. */
export function tokenize(text: string, tokenizer: TokenizerName = "words"): Token[] {
  if (!Object.hasOwn(scanners, tokenizer)) resolveOptions({ tokenizer: tokenizerOption }, { tokenizer });
  spans.clear();
  scanners[tokenizer](utf8.write(text).bytes, 0, utf8.length, spans);
  if (utf8.length !== text.length) toStringOffsets(spans.view(), utf8.bytes);
  const tokens: Token[] = [];
  for (let span = 0; span < spans.length; span += 2) {
    const start = spans.items[span];
    const end = spans.items[span + 1];
    tokens.push({ text: text.slice(start, end), start, end });
  }
  return tokens;
}

/** Rewrites ascending byte offsets as UTF-16 offsets. */
function toStringOffsets(offsets: Int32Array, bytes: Uint8Array): void {
  let byte = 0;
  let unit = 0;
  for (let index = 0; index < offsets.length; index++) {
    while (byte < offsets[index]) {
      const width = widthOf(bytes[byte]);
      byte += width;
      unit += width === 4 ? 2 : 1;
    }
    offsets[index] = unit;
  }
}
