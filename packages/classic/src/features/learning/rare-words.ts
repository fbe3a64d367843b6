import { indices, IntList, StringTable } from "@woodchuck/core";
import { RARE_TOKEN } from "@woodchuck/text";
import type { Tokens } from "../tokens/tokens";

/** Holds texts as word ids until all are read, since only then is it known which words are rare. */
export class RareWords {
  private readonly ids = new IntList();
  private readonly ends = new IntList();
  /** For each word, the number of texts that have it, and the last of them. */
  private readonly textCounts = new IntList();
  private readonly lastTexts = new IntList();

  private types = new StringTable();

  constructor(private readonly minCount: number) {}

  /** Every text must have the same table of types. */
  hold({ types, ids: { items, length } }: Tokens): void {
    this.types = types;
    const { textCounts, lastTexts } = this;
    const text = this.ends.length;
    for (let at = 0; at < length; at++) {
      const id = items[at];
      while (textCounts.length <= id) {
        textCounts.push(0);
        lastTexts.push(-1);
      }
      if (lastTexts.items[id] !== text) textCounts.items[id]++;
      lastTexts.items[id] = text;
      this.ids.push(id);
    }
    this.ends.push(this.ids.length);
  }

  /** Hands over each text in turn, with one token for all words in fewer than `minCount` texts. Gives the other words. */
  release(onText: (tokens: Tokens) => void): StringTable {
    const { types } = this;
    const isCommon = (id: number) => this.textCounts.items[id] >= this.minCount;
    const rareId = types.add(RARE_TOKEN);
    const ids = new IntList();
    let at = 0;
    for (const end of this.ends.view()) {
      for (ids.clear(); at < end; at++) ids.push(isCommon(this.ids.items[at]) ? this.ids.items[at] : rareId);
      onText({ types, ids });
    }
    return types.select(indices(this.textCounts.length).filter(isCommon));
  }
}
