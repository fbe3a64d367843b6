import type { Token } from "../tokenizers/tokenize";
import { IN_WORD, lazyRegex } from "./pieces";

// Each form is found by its punctuation, which is rarer than letters, and its start is read backwards.
const anchor = /* @__PURE__ */ lazyRegex(() => {
  const scheme = String.raw`:\/\/(?<=([a-zA-Z]{2,12}|s3):\/\/)(?=[\p{L}\p{N}[])`;
  const alone = String.raw`(?<!${IN_WORD}\.?|[@-])`;
  const www = String.raw`\.(?<=${alone}([wW]{3})\.)(?=[\p{L}\p{N}])`;
  const host = String.raw`${IN_WORD}(?:${IN_WORD}|-|\.(?!\.)){0,100}`;
  const known = String.raw`\.(?=(?:com|org|net|edu|gov|info|io|co\.uk)(?!${IN_WORD}|@))`;
  return `${scheme}|${www}|${known}(?<=${alone}(${host})\\.)`;
});

// Without the u flag a loop over one class needs no stack, however long the run.
const AUTHORITY =
  /(?::\/\/(?:[\w.%:-]{1,256}@)?(?:\[[\da-fA-F:.]{2,45}\])?)?[\w.\u00c0-\u1fff-]*(?:(?<=\/|www\.)[\u3040-\ud7af][\w.\u3040-\ud7af-]*)?(?::\d{1,5})?/y;
const ENDS_PATH = /[\s<>"`«»“”‘’…—\u3000-\u303f\uff01-\uff20]/;

export function findUrls(text: string): Token[] {
  const urls: Token[] = [];
  const regex = anchor();
  let end = (regex.lastIndex = 0);
  for (let match = regex.exec(text); match; match = regex.exec(text)) {
    const start = Math.max(end, match.index - (match[1] ?? match[2] ?? match[3]).length);
    AUTHORITY.lastIndex = match.index;
    AUTHORITY.test(text);
    end = endOfPath(text, AUTHORITY.lastIndex);
    // Punctuation at the end belongs to the sentence.
    while (end > regex.lastIndex && ".,:;!?'*".includes(text[end - 1])) end--;
    if (end <= regex.lastIndex) continue;
    urls.push({ text: text.slice(start, end), start, end });
    regex.lastIndex = end;
  }
  return urls;
}

/** A path runs to a space, a quotation mark, or a bracket that it did not open. */
function endOfPath(text: string, at: number): number {
  if (!"/?#".includes(text[at])) return at;
  for (let depth = 0; at < text.length && !ENDS_PATH.test(text[at]); at++) {
    if ("([{".includes(text[at])) depth++;
    else if (")]}".includes(text[at]) && --depth < 0) break;
  }
  return at;
}
