import { DataError, quote, quoteList } from "../../errors";
import type { ReaderSettings } from "../readers/options";
import { nameKey, type Role, usuallyNamed } from "./column-names";
import type { Table } from "./table";

interface Profile {
  readonly filled: number;
  readonly distinct: number;
  readonly meanLength: number;
  /** Whether most cells are running text, and not ids, dates, numbers or codes. */
  readonly prose: boolean;
}

const PROSE = /\p{L}\S{0,40}\s+\S{0,40}\p{L}|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]{3}/u;

function profileOf({ sample }: Table, column: number): Profile {
  const cells = sample.map((row) => row.cells[column] ?? "");
  const values = cells
    .map((cell) => (typeof cell === "string" ? cell.trim() : JSON.stringify(cell)))
    .filter(Boolean);
  return {
    filled: values.length,
    distinct: new Set(values).size,
    meanLength: values.reduce((sum, value) => sum + value.length, 0) / values.length,
    prose: values.filter((value) => PROSE.test(value.slice(0, 200))).length > values.length / 2,
  };
}

/** Finds columns: the one the user names, else by its usual name, else by content if only one fits. */
export class ColumnFinder {
  private readonly profiles: Profile[];

  constructor(
    private readonly table: Table,
    private readonly settings: ReaderSettings,
  ) {
    this.profiles = table.columns.map((_, column) => profileOf(table, column));
  }

  textAndLabel(): { text: number; label: number } {
    const { name, columns } = this.table;
    if (columns.length < 2) {
      throw new DataError(
        `${name} has one column, but needs a text and a label on each row, with a comma or tab between`,
      );
    }
    const chosenText = this.chosen("text");
    const chosenLabel = this.chosen("label");
    const namedLabel = chosenLabel ?? this.named("label", chosenText);
    const text = chosenText ?? this.named("text", namedLabel) ?? this.textByContent(namedLabel);
    const label = namedLabel ?? this.labelByContent(text);
    if (text === label)
      throw new DataError(`${name}: \`textColumn\` and \`labelColumn\` are the same column`);
    return { text, label };
  }

  text(): number {
    return this.chosen("text") ?? this.named("text") ?? this.textByContent();
  }

  private chosen(role: Role): number | undefined {
    const { name, columns } = this.table;
    const wanted = this.settings[`${role}Column`];
    if (wanted === undefined) return undefined;
    const all = [...columns.keys()];
    const found = [
      all.filter((column) => columns[column] === wanted),
      all.filter((column) => nameKey(columns[column]) === nameKey(wanted)),
      all.filter((column) => String(column + 1) === wanted),
    ].find((matches) => matches.length > 0);
    if (!found)
      throw new DataError(`${name} has no column ${quote(wanted)}; its columns are ${quoteList(columns)}`);
    return this.only(role, found);
  }

  private named(role: Role, taken?: number): number | undefined {
    const { columns } = this.table;
    const preferred = this.settings.preferredColumns?.[role];
    const matches = this.others(taken).filter(
      (column) => preferred && nameKey(columns[column]) === nameKey(preferred),
    );
    const found = matches.length > 0 ? matches : usuallyNamed(columns, this.others(taken), role);
    if (found.length === 0) return undefined;
    // A column of occasional remarks may have a likely name while another holds the text.
    const fuller = (column: number) =>
      this.profiles[column].prose && this.profiles[column].filled > 2 * this.profiles[found[0]].filled;
    return this.only(
      role,
      role === "text" && matches.length === 0 ? [...found, ...this.others(taken).filter(fuller)] : found,
    );
  }

  private textByContent(taken?: number): number {
    const { profiles } = this;
    const others = this.others(taken).filter((column) => profiles[column].filled > 0);
    const prose = others.filter((column) => profiles[column].prose);
    const candidates = prose.length > 0 ? prose : others;
    // Labels may be phrases too, but they repeat.
    const mostDistinct = Math.max(...candidates.map((column) => profiles[column].distinct));
    return this.only(
      "text",
      candidates.filter((column) => profiles[column].distinct > mostDistinct * 0.6),
    );
  }

  private labelByContent(text: number): number {
    const others = this.others(text).filter((column) => this.profiles[column].filled > 0);
    if (others.length === 1) return others[0];
    // In a file sorted by label, the sample may show a single one.
    const fewestLabels = this.table.sampleIsWhole ? 2 : 1;
    const repeating = others.filter((column) => {
      const { distinct, filled, meanLength } = this.profiles[column];
      return distinct >= fewestLabels && distinct <= filled * 0.7 && meanLength <= 80;
    });
    return this.only("label", repeating);
  }

  private others(taken?: number): number[] {
    return [...this.table.columns.keys()].filter((column) => column !== taken);
  }

  private only(role: Role, candidates: number[]): number {
    if (candidates.length === 1) return candidates[0];
    const { name, columns } = this.table;
    const names = candidates.length > 0 ? candidates.map((column) => columns[column]) : columns;
    const choices = new Set(names).size < names.length ? "a column's number" : `one of ${quoteList(names)}`;
    throw new DataError(
      `${name}: cannot tell which column holds the ${role}; set \`${role}Column\` to ${choices}`,
    );
  }
}
