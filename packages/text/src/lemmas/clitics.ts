import type { Token } from "../tokenizers/tokenize";

const CLITIC = /(?<=\p{L})(?:n['’]t|['’](?:s|re|ve|ll|d|m))$/iu;

/** Cuts English contractions in two, as treebanks do: `they're` is `they` and `'re`. */
export function splitClitics(tokens: readonly Token[]): Token[] {
  const split: Token[] = [];
  for (const token of tokens) {
    const { text, start, end } = token;
    const cut = text.includes("'") || text.includes("’") ? text.search(CLITIC) : -1;
    if (cut < 0) split.push(token);
    else
      split.push(
        { text: text.slice(0, cut), start, end: start + cut },
        { text: text.slice(cut), start: start + cut, end },
      );
  }
  return split;
}
