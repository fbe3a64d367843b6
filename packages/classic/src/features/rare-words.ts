import { IntList } from "@woodchuck/core";

/** Holds texts as word ids until all are read, since only then is it known which words are rare. */
export class RareWords {
  private readonly ids = new IntList();
  private readonly ends = new IntList();
  /** For each word, the number of texts that have it, and the last of them. */
  private readonly textCounts = new IntList();
  private readonly lastTexts = new IntList();

  constructor(
    private readonly rareId: number,
    private readonly minCount: number,
  ) {}

  hold({ items, length }: IntList): void {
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

  /** Hands over each text in turn, with `rareId` for the words that are in fewer than `minCount` texts. */
  release(onText: (ids: IntList) => void): void {
    const text = new IntList();
    let at = 0;
    for (const end of this.ends.view()) {
      for (text.clear(); at < end; at++) {
        const id = this.ids.items[at];
        text.push(this.textCounts.items[id] < this.minCount ? this.rareId : id);
      }
      onText(text);
    }
  }
}
