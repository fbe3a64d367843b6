import type { TaggedSentence } from "@woodchuck/core";
import { isUnspaced } from "./atoms";

/** A word of the data, or a token that stands for several. */
export interface WrittenToken {
  readonly text: string;
  /** Whether the next token follows with no space. */
  readonly glued: boolean;
  /** Its words, if they are not simply cut out of it. */
  readonly words?: readonly string[];
}

const CLOSES = /^(?:[.,;:!?%)\]}»”’…]+|n['’]t|['’](?:s|re|ve|ll|d|m)?|[-/])$/i;
const OPENS = /^(?:[([{«“‘¿¡$£€/-]|[a-z]{1,6}['’])$/i;

/** A sentence's tokens as its text has them. Without a text, the spaces are guessed from the punctuation. */
export function writtenTokens({ words, text, multiwordTokens = [] }: TaggedSentence): WrittenToken[] {
  if (text === undefined) return guessSpaces(words);
  const tokens: { text: string; glued: boolean; words?: string[] }[] = [];
  for (let word = 0, position = 0, range = 0; word < words.length; word++) {
    let token: (typeof tokens)[number] = { text: words[word], glued: false };
    if (multiwordTokens[range]?.start === word) {
      const { form, end } = multiwordTokens[range++];
      const parts = words.slice(word, end);
      if (parts.join("") !== form) token = { text: form, glued: false, words: parts };
      if (token.words) word = Math.max(word, end - 1);
    }
    const start = text.indexOf(token.text, position);
    if (start < 0 || (start > position + 1 && text.slice(position, start).trim() !== ""))
      return guessSpaces(words);
    if (start === position && tokens.length > 0) tokens[tokens.length - 1].glued = true;
    tokens.push(token);
    position = start + token.text.length;
  }
  return tokens;
}

function guessSpaces(words: readonly string[]): WrittenToken[] {
  let quoting = false;
  return words.map((text, at) => {
    if (text === '"') quoting = !quoting;
    const next = words.at(at + 1);
    if (next === undefined) return { text, glued: false };
    const inQuotes = quoting && (text === '"' || next === '"');
    const glued = inQuotes || CLOSES.test(next) || OPENS.test(text) || (isUnspaced(text) && isUnspaced(next));
    return { text, glued };
  });
}
