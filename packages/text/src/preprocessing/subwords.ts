import { IntList, type StringTable, type Utf8Buffer } from "@woodchuck/core";
import type { BpeTokenizer } from "../bpe/bpe-tokenizer";
import { bytesOfToken } from "../bpe/definition";
import type { Token } from "../tokenizers/tokenize";

/** Lets a BPE tokenizer stand where a scanner would. Its tokens are spelled as `tokenAt` spells them. */
export class Subwords {
  private readonly tokenIds = new IntList();
  private cached: { words: StringTable; wordIds: Int32Array } | undefined;

  private idsBySpelling: Map<string, number> | undefined;

  constructor(private readonly tokenizer: BpeTokenizer) {}

  /** Appends the ids that the tokens have in `words`. */
  encode(
    text: Utf8Buffer,
    start: number,
    end: number,
    words: StringTable,
    grow: boolean,
    ids: IntList,
  ): void {
    const { tokenizer, tokenIds } = this;
    if (this.cached?.words !== words)
      this.cached = { words, wordIds: new Int32Array(tokenizer.size).fill(-1) };
    const { wordIds } = this.cached;
    tokenIds.clear();
    tokenizer.encodeBytes(text, start, end, tokenIds);
    for (let at = 0; at < tokenIds.length; at++) {
      const token = tokenIds.items[at];
      if (wordIds[token] < 0)
        wordIds[token] = grow ? words.add(tokenizer.tokenAt(token)) : words.idOf(tokenizer.tokenAt(token));
      ids.push(wordIds[token]);
    }
  }

  tokenize(text: string): Token[] {
    const { before, after } = this.tokenizer.definition.settings;
    const tokens = this.tokenizer.tokenize(text);
    return tokens
      .slice(before.length, tokens.length - after.length)
      .map(({ id, start, end }) => ({ text: this.tokenizer.tokenAt(id), start, end }));
  }

  textOf(spellings: readonly string[]): string {
    const { tokenizer } = this;
    this.idsBySpelling ??= new Map(
      Array.from({ length: tokenizer.size }, (_, id) => id)
        .filter((id) => bytesOfToken(tokenizer.definition, id).length > 0)
        .map((id) => [tokenizer.tokenAt(id), id]),
    );
    const decoder = tokenizer.decoder();
    let text = "";
    for (const spelling of spellings) {
      const id = this.idsBySpelling.get(spelling);
      text += id === undefined ? decoder.end() + spelling : decoder.push(id);
    }
    return text + decoder.end();
  }

  /** The token that a word is in running text, if it is one token. */
  tokenOf(word: string): string | undefined {
    const tokens = this.tokenize(` ${word}`);
    return tokens.length === 1 ? tokens[0].text : undefined;
  }
}
