import { IntList, StringTable } from "@woodchuck/core";
import { resize, type Tokens, TypeMap } from "./tokens";

export const NEGATED = "NOT_";

export const ENGLISH_NEGATORS =
  "not,no,never,cannot,nor,neither,none,nobody,nothing,nowhere,without,dont,doesnt,didnt,isnt,wasnt,cant,wont";

const OPENS = 1;
const CLOSES = 2;
const IS_WORD = 4;

/** Finds the words between a negation and the next punctuation (Das and Chen 2001). */
export class NegationScope {
  private readonly negated = new IntList();
  private readonly roles: TypeMap;

  /** `negators` are spelled as tokens are, in lower case. With `contractions`, every word in n't is one too. */
  constructor(negators: ReadonlySet<string>, contractions: boolean) {
    this.roles = new TypeMap((token) => {
      const word = token.toLowerCase();
      const opens = negators.has(word) || (contractions && /n['’]t$/.test(word));
      const closes = /[\p{Terminal_Punctuation}…—]$/u.test(word);
      return (opens ? OPENS : 0) | (closes ? CLOSES : 0) | (/[\p{L}\p{N}]/u.test(word) ? IS_WORD : 0);
    });
  }

  mark(tokens: Tokens): Tokens {
    const { items: roles, length } = this.roles.over(tokens);
    const negated = resize(this.negated, length);
    for (let at = 0, open = false; at < length; at++) {
      negated[at] = open && roles[at] & IS_WORD && !(roles[at] & OPENS) ? 1 : 0;
      if (roles[at] & OPENS) open = true;
      if (roles[at] & CLOSES) open = false;
    }
    return { types: tokens.types, ids: tokens.ids, negated: this.negated };
  }
}

/** Respells tokens as the words of n-grams: `NOT_` goes before the negated, and then `spell` has its say. */
export class WordMarker {
  private source: StringTable | undefined;
  private types = new StringTable();
  /** The id + 1 of each source type, plain and then negated. */
  private readonly marked = new IntList();
  private readonly ids = new IntList();

  constructor(private readonly spell: (word: string) => string) {}

  mark({ types, ids: { items, length }, negated }: Tokens): Tokens {
    if (types !== this.source) {
      this.source = types;
      this.types = new StringTable();
      this.marked.items.fill(0);
    }
    const marked = resize(this.marked, 2 * types.size);
    const ids = resize(this.ids, length);
    for (let at = 0; at < length; at++) {
      const mark = negated ? negated.items[at] : 0;
      const slot = 2 * items[at] + mark;
      marked[slot] ||= this.types.add(this.spell((mark ? NEGATED : "") + types.at(items[at]))) + 1;
      ids[at] = marked[slot] - 1;
    }
    return { types: this.types, ids: this.ids };
  }
}
