import { StringTable } from "@woodchuck/core";
import { CountTable } from "./count-table";

export const spellingsOf = (words: StringTable) =>
  Array.from({ length: words.size }, (_, id) => words.at(id));

/** Groups the words that differ only in case, such as `us`, `Us` and `US`. */
export class Casings {
  /** Each group's word in lower case. */
  readonly lowerCase = new StringTable();
  /** The group of each word. */
  readonly groupOf: Int32Array;
  /** Group × tag. */
  readonly tags: CountTable;

  constructor(words: readonly string[], wordTags: CountTable) {
    this.groupOf = Int32Array.from(words, (word) => this.lowerCase.add(word.toLowerCase()));
    const groups = wordTags.cellRows().map((word) => this.groupOf[word]);
    this.tags = CountTable.tally(this.lowerCase.size, groups, wordTags.columns, wordTags.counts);
  }
}
