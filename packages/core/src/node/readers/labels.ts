import { DataError, quote, quoteList } from "../../errors";
import { tidyLabel } from "../../metrics/label-finder";
import type { ReaderSettings } from "./options";

/** Labels this short, such as the grades A and a, may well differ by case on purpose. */
const SHORT_LABEL = 2;

/** What pandas and databases write for a missing value, and spreadsheets for a formula that failed. */
const MISSING =
  /^(NaN|NULL|<NA>|\\N|#N\/A|#NAME\?|#(REF|VALUE|DIV\/0|NUM|NULL|SPILL|CALC|FIELD|BLOCKED|CONNECT|BUSY|UNKNOWN|ERROR)!|Err:\d{3})$/;

/** What people type for a missing value. Any of these may also be a real class, as `-` is beside `+`. */
const PLACEHOLDER = /^(n\/?a|n\.a\.?|none|null|nan|nil|tbd|\p{Pd}+|\?+)$/iu;

const tidy = (cell: string) => tidyLabel(cell).replace(MISSING, "");

/** What stays of a label when slips of typing are taken away: case, full-width letters, a final stop or `.0`. */
const keyOf = (label: string) =>
  label
    .normalize("NFKC")
    .toLowerCase()
    .replace(/(?<=\p{L})\.$|(?<=^-?\d+)\.0$/u, "");

/** Gives each label one spelling, so that a stray space or capital does not found a new class. */
export class LabelSpellings {
  private readonly byCell = new Map<string, string>();
  private readonly byKey = new Map<string, string>();
  private wholeFloats = false;

  constructor(private readonly settings: ReaderSettings) {
    for (const label of settings.preferredColumns?.labels ?? []) {
      this.byCell.set(label, label);
      this.usualSpelling(label);
    }
  }

  get all(): string[] {
    return [...new Set(this.byCell.values())].filter(Boolean);
  }

  /** Settles on the commonest spellings among `cells`. Other labels keep the first spelling met. */
  learn(cells: readonly string[]): void {
    const counts = new Map<string, number>();
    for (const label of cells.map(tidy)) counts.set(label, (counts.get(label) ?? 0) + 1);
    // pandas writes whole numbers as floats once one of them is missing.
    if ([...counts.keys()].every((label) => /^(-?\d+\.0)?$/.test(label))) this.wholeFloats = true;
    for (const [label] of [...counts].sort(([, a], [, b]) => b - a)) this.usualSpelling(this.tidy(label));
  }

  /** Points out new labels that may stand for no label at all. */
  notePlaceholders(): void {
    const { preferredColumns, note } = this.settings;
    const doubtful = this.all.filter(
      (label) => PLACEHOLDER.test(label) && !preferredColumns?.labels?.includes(label),
    );
    if (doubtful.length > 0)
      note(`kept as labels: ${quoteList(doubtful)}; if they stand for no label, empty those cells`);
  }

  knows(cell: string): boolean {
    return tidy(cell) !== "" && this.byKey.has(keyOf(tidy(cell)));
  }

  resolve(cell: string, where: () => string): string {
    let label = this.byCell.get(cell);
    if (label === undefined) this.byCell.set(cell, (label = this.spellingOf(this.tidy(cell), where)));
    return label;
  }

  private tidy(cell: string): string {
    return this.wholeFloats ? tidy(cell).replace(/(?<=^-?\d+)\.0$/, "") : tidy(cell);
  }

  private usualSpelling(label: string): string {
    const usual = this.byKey.get(keyOf(label)) ?? label;
    this.byKey.set(keyOf(label), usual);
    return usual;
  }

  private spellingOf(label: string, where: () => string): string {
    const { labelCase, note } = this.settings;
    const usual = this.usualSpelling(label);
    if (usual === label || labelCase === "keep") return label;
    if (labelCase === "auto" && keyOf(label).length <= SHORT_LABEL && /\p{L}/u.test(label)) {
      throw new DataError(
        `${where()}: the labels ${quote(label)} and ${quote(usual)} may be one or two; set \`labelCase\` to merge or keep`,
      );
    }
    note(`${where()}: read the label ${quote(label)} as ${quote(usual)}, here and below`);
    return usual;
  }
}
