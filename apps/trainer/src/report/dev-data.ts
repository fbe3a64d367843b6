import { type Example, type Source, type TaggedSentence } from "@woodchuck/core";
import { linesOf } from "./families/text-sample";

/** Keeps dev data as it is read, since standard input cannot be read again, and looks for it in the training data. */
export class DevData {
  private items: unknown[] | undefined;
  /** How often each text that training has not met yet stands in the dev data. */
  private readonly unmet = new Map<string, number>();
  /** In examples, sentences or lines. */
  size = 0;
  alsoInTraining = 0;

  constructor(private readonly source: Source<unknown>) {}

  async read(): Promise<readonly unknown[]> {
    if (this.items) return this.items;
    const items = [];
    for await (const item of this.source) {
      items.push(item);
      for (const key of keysOf(item)) {
        this.unmet.set(key, (this.unmet.get(key) ?? 0) + 1);
        this.size++;
      }
    }
    return (this.items = items);
  }

  /** Call `read` first. */
  meet(trainingItem: unknown): void {
    for (const key of keysOf(trainingItem)) {
      const count = this.unmet.get(key);
      if (count === undefined) continue;
      this.alsoInTraining += count;
      this.unmet.delete(key);
    }
  }
}

function keysOf(item: unknown): string[] {
  if (typeof item === "string") return linesOf(item);
  const { words, text } = item as Partial<TaggedSentence> & Pick<Example, "text">;
  return [words?.join(" ") ?? (typeof text === "string" ? text : JSON.stringify(text))];
}
