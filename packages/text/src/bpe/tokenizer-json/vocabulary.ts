import { encodeUtf8, ModelFileError, quote } from "@woodchuck/core";
import { type BpeSettings, MAX_TOKENS, MERGE } from "../definition";
import { TokenList } from "../token-list";

// These two parts are large, so plain loops check them, and not a schema.

/** The tokens of a file by spelling and by id. An id may be unused. */
export class FileVocabulary {
  readonly spellings: (string | undefined)[] = [];
  private readonly ids: Record<string, number | undefined>;

  /** Takes over `vocab`, which is quicker than a copy. Without a prototype, `constructor` is an ordinary key. */
  constructor(vocab: Record<string, unknown>) {
    this.ids = Object.setPrototypeOf(vocab, null) as Record<string, number>;
    for (const token of Object.keys(vocab)) this.spell(token, vocab[token]);
  }

  idOf(token: string): number | undefined {
    return this.ids[token];
  }

  add(token: string, id: number): void {
    this.spell(token, id);
    this.ids[token] = id;
  }

  private spell(token: string, id: unknown): void {
    if (typeof id !== "number" || !Number.isInteger(id) || id < 0 || id >= MAX_TOKENS)
      throw new ModelFileError(`the id of ${quote(token)} is not a whole number below ${MAX_TOKENS}`);
    const other = this.spellings[id];
    if (other !== undefined)
      throw new ModelFileError(`${quote(other)} and ${quote(token)} both have the id ${id}`);
    this.spellings[id] = token;
  }

  /** A merge is a list of two tokens, or in older files a string with a space between them. */
  readMerges(listed: readonly unknown[]): Int32Array {
    const merges = new Int32Array(MERGE * listed.length);
    let used = 0;
    for (let rank = 0; rank < listed.length; rank++) {
      const merge = listed[rank];
      if (typeof merge === "string" && merge.startsWith("#version")) continue;
      const pair: unknown = typeof merge === "string" ? splitAtSpace(merge) : merge;
      if (!isPair(pair)) throw new ModelFileError(`merge ${rank + 1} is not a pair of tokens`);
      merges[used++] = this.idInMerge(pair[0], rank);
      merges[used++] = this.idInMerge(pair[1], rank);
      // Tokens are nearly always numbered in the order of their merges, which spares a look-up.
      const next = used > MERGE ? merges[used - MERGE] + 1 : 0;
      const joined = pair[0] + pair[1];
      merges[used++] = this.spellings[next] === joined ? next : this.idInMerge(joined, rank);
    }
    return merges.subarray(0, used);
  }

  /** An added token is plain text at either level, unless it is an ordinary token too. */
  toBytes({ level, addedTokens }: BpeSettings) {
    const plain = new Set(addedTokens.filter(({ ordinary }) => !ordinary).map(({ id }) => id));
    const tokens = new TokenList();
    for (let id = 0; id < this.spellings.length; id++) {
      const token = this.spellings[id] ?? "";
      if (level === "character" || plain.has(id) || !tokens.addSpelled(token)) tokens.add(encodeUtf8(token));
    }
    return tokens.toArrays();
  }

  private idInMerge(token: string, rank: number): number {
    const id = this.ids[token];
    if (id === undefined || token === "")
      throw new ModelFileError(`merge ${rank + 1} needs ${quote(token)}, which is not in the vocabulary`);
    return id;
  }
}

/** Quicker than `split`. */
function splitAtSpace(merge: string): string[] {
  const space = merge.indexOf(" ");
  return space < 0 ? [merge] : [merge.slice(0, space), merge.slice(space + 1)];
}

const isPair = (value: unknown): value is [string, string] =>
  Array.isArray(value) && value.length === 2 && typeof value[0] === "string" && typeof value[1] === "string";
