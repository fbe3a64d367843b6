import { DataError, quote } from "../../errors";
import type { ReaderSettings } from "./options";

/** Gives each label one spelling, so that a stray space or capital does not found a new class. */
export class LabelSpellings {
  private readonly byCell = new Map<string, string>();
  private readonly byLowerCase = new Map<string, string>();

  constructor(private readonly labelCase: ReaderSettings["labelCase"]) {}

  resolve(cell: string, where: () => string): string {
    let label = this.byCell.get(cell);
    if (label === undefined) this.byCell.set(cell, (label = this.spellingOf(cell, where)));
    return label;
  }

  private spellingOf(cell: string, where: () => string): string {
    const label = cell.normalize("NFC").replace(/\s+/g, " ").trim();
    const first = this.byLowerCase.get(label.toLowerCase()) ?? label;
    this.byLowerCase.set(label.toLowerCase(), first);
    if (first === label || this.labelCase === "keep") return label;
    if (this.labelCase === "merge") return first;
    throw new DataError(
      `${where()}: the labels ${quote(label)} and ${quote(first)} differ only in case; set \`labelCase\` to merge or keep`,
    );
  }
}
