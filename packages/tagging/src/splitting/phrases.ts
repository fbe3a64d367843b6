import type { SplitSentence } from "@woodchuck/core";

const MAX_PARTS = 5;

/** Words that have spaces in them, as Vietnamese and Lithuanian treebanks do. They are held in lower case. */
export class Phrases {
  private readonly phrases = new Set<string>();
  private readonly firstParts = new Set<string>();

  add(phrase: string): void {
    this.phrases.add(phrase);
    this.firstParts.add(phrase.split(" ", 1)[0]);
  }

  /** How many words from `first` on make the longest phrase; 1 if none starts there. */
  lengthAt(words: readonly string[], first: number): number {
    if (this.phrases.size === 0) return 1;
    let [phrase, longest] = [words[first].toLowerCase(), 1];
    if (!this.firstParts.has(phrase)) return 1;
    for (let length = 2; length <= MAX_PARTS && first + length <= words.length; length++)
      if (this.phrases.has((phrase += ` ${words[first + length - 1].toLowerCase()}`))) longest = length;
    return longest;
  }

  join(sentence: SplitSentence): SplitSentence {
    if (this.phrases.size === 0) return sentence;
    const words: string[] = [];
    const offsets: [number, number][] = [];
    for (let first = 0, end; first < sentence.words.length; first = end) {
      end = first + this.lengthAt(sentence.words, first);
      words.push(sentence.words.slice(first, end).join(" "));
      offsets.push([sentence.offsets[first][0], sentence.offsets[end - 1][1]]);
    }
    return { words, offsets };
  }
}
