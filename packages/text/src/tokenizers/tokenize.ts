import { DataError, IntList, option, OptionError, resolveOptions, Utf8Buffer } from "@woodchuck/core";
import { scanChars } from "./chars";
import { toStringOffsets } from "./offsets";
import { patternScanner } from "./pattern";
import type { Scanner, Spellings } from "./scanner";
import { segmenterScanner } from "./segmenter";
import { scanTreebank } from "./treebank";
import { scanWhitespace } from "./whitespace";
import { scanWords } from "./words";

let scanSegments: Scanner | undefined;

export const scanners = {
  words: scanWords,
  whitespace: scanWhitespace,
  treebank: scanTreebank,
  chars: scanChars,
  segmenter: (bytes, start, end, spans) => (scanSegments ??= segmenterScanner())(bytes, start, end, spans),
} satisfies Record<string, Scanner>;

export type TokenizerName = keyof typeof scanners;

export const tokenizerOptions = {
  tokenizer: /* @__PURE__ */ option.choice(
    "words",
    /* @__PURE__ */ Object.keys(scanners) as TokenizerName[],
    "how text is split into tokens; segmenter finds words in Chinese, Japanese and Thai",
  ),
  pattern: /* @__PURE__ */ option.text(
    "a regular expression whose matches are the tokens, in place of a tokenizer",
  ),
};

export function scannerFor(tokenizer: TokenizerName, pattern?: string): Scanner {
  if (pattern === undefined) return scanners[tokenizer];
  if (tokenizer !== tokenizerOptions.tokenizer.fallback)
    throw new OptionError("give `pattern` or `tokenizer`, not both");
  if (pattern === "") throw new OptionError("`pattern` is empty, so it would find no tokens");
  return patternScanner(pattern);
}

export interface Token {
  readonly text: string;
  /** Offsets into the original string, as `slice` takes them. */
  readonly start: number;
  readonly end: number;
}

const patternScanners = /* @__PURE__ */ new WeakMap<RegExp, Scanner>();

/** Splits a string into tokens, with a named tokenizer or into the matches of a regular expression. */
export function tokenize(text: string, tokenizer: TokenizerName | RegExp = "words"): Token[] {
  checkText(text);
  if (tokenizer instanceof RegExp) {
    const scan = patternScanners.get(tokenizer) ?? patternScanner(tokenizer);
    patternScanners.set(tokenizer, scan);
    return scanTokens(text, scan);
  }
  if (!Object.hasOwn(scanners, tokenizer)) resolveOptions(tokenizerOptions, { tokenizer });
  return scanTokens(text, scanners[tokenizer]);
}

export function checkText(text: unknown): void {
  if (typeof text !== "string") throw new DataError(`a text must be a string, not ${typeof text}`);
}

const utf8 = /* @__PURE__ */ new Utf8Buffer();
const spans = /* @__PURE__ */ new IntList();
const spellings: Spellings = /* @__PURE__ */ new Map();

export function scanTokens(text: string, scan: Scanner): Token[] {
  spans.clear();
  scan(utf8.write(text).bytes, 0, utf8.length, spans, spellings);
  if (utf8.length !== text.length) toStringOffsets(spans, utf8.bytes);
  const { items, length } = spans;
  const tokens = new Array<Token>(length / 2);
  for (let span = 0; span < length; span += 2) {
    const start = items[span];
    const end = items[span + 1];
    tokens[span >> 1] = { text: text.slice(start, end), start, end };
  }
  if (spellings.size > 0) {
    for (const [span, spelling] of spellings)
      tokens[span >> 1] = { text: spelling, start: items[span], end: items[span + 1] };
    spellings.clear();
  }
  return tokens;
}
