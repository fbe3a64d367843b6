import type { Preprocessing } from "./options";

const CLINGS_LEFT = /^(?:[\p{Pe}\p{Pf}.,;:!?%…/-]+|n['’]t|['’](?:s|m|d|re|ve|ll))$/iu;
const CLINGS_RIGHT = /^[\p{Ps}\p{Pi}\p{Sc}#¿¡/-]$/u;
/** Scripts that put no space between words, and their punctuation. */
const UNSPACED = /[\p{sc=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmr}\p{sc=Mymr}！-？]/u;

/** Undoes tokenizing as well as the tokens allow: word tokenizers do not record where the spaces were. */
export function joinWords(words: readonly string[], { tokenizer, pattern }: Preprocessing): string {
  if (tokenizer === "whitespace") return words.join(" ");
  if (tokenizer === "chars" || pattern !== undefined)
    return words.join(tokenizer === "chars" ? "" : " ").replaceAll("▁", " ");
  const openQuotes = new Set<string>();
  let text = "";
  let clings = true;
  words.forEach((token, at) => {
    const word = token === "``" || token === "''" ? '"' : token;
    const isPossessive = word === "'" && !openQuotes.has(word) && text.endsWith("s");
    const isQuote = (word === '"' || word === "'") && !isPossessive;
    const closes = isQuote && openQuotes.delete(word);
    if (isQuote && !closes) openQuotes.add(word);
    const unspaced = at > 0 && UNSPACED.test(word) && UNSPACED.test(words[at - 1]);
    text += clings || closes || isPossessive || unspaced || CLINGS_LEFT.test(word) ? word : ` ${word}`;
    clings = isQuote ? !closes : CLINGS_RIGHT.test(word);
  });
  return text;
}
