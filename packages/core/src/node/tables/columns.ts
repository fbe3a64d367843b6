import { DataError, quote, quoteList } from "../../errors";
import { namesOf, type ReaderSettings } from "../readers/options";
import { isHeadingName, isRowNumberName, nameKey, type Role, stemOf, usuallyNamed } from "./column-names";
import { type Profile, profileOf } from "./column-profile";
import { areLabelSlots } from "./label-slots";
import type { Table } from "./table";

export interface ExampleColumns {
  readonly text: readonly number[];
  /** One column of labels, or a column for each label. */
  readonly label: readonly number[];
  readonly group?: number;
}

/** Finds columns: those the user names, else by their usual names, else by content if only one choice fits. */
export class ColumnFinder {
  private readonly profiles: Profile[];

  constructor(
    private readonly table: Table,
    private readonly settings: ReaderSettings,
  ) {
    this.profiles = table.columns.map((_, column) => profileOf(table, column));
  }

  forExamples(): ExampleColumns {
    const { name, columns } = this.table;
    if (columns.length < 2) {
      throw new DataError(
        `${name} has one column, but needs a text and a label on each row, with a comma or tab between`,
      );
    }
    const groups = this.chosen("group") ?? [];
    const group = groups.length > 0 ? this.only("group", groups) : undefined;
    const chosenText = this.chosen("text");
    const taken = [...groups, ...(chosenText ?? [])];
    const settledLabel = this.chosen("label") ?? this.preferred("label", taken);
    const namedLabel = settledLabel ?? this.named("label", taken) ?? this.numberedLabels(taken);
    const noText = [...groups, ...(namedLabel ?? [])];
    const text = chosenText ?? this.foundText(noText);
    const label = namedLabel ?? this.labelByContent([...groups, ...text]);
    if (text.some((column) => label.includes(column)))
      throw new DataError(`${name}: \`textColumn\` and \`labelColumn\` are the same column`);
    if (!settledLabel && label.length === 1) this.noteOtherLabels(label[0], [...groups, ...text]);
    const settled = chosenText ?? this.settings.preferredColumns?.text;
    return { text: settled ? text : this.withOtherTexts(text[0], [...groups, ...label]), label, group };
  }

  text(): number[] {
    return this.chosen("text") ?? this.foundText([]);
  }

  private foundText(taken: readonly number[]): number[] {
    return this.preferred("text", taken) ?? this.named("text", taken) ?? [this.textByContent(taken)];
  }

  /** Adds a subject or title to its text. Other prose, such as a reply, may give the label away, so it is only pointed out. */
  private withOtherTexts(text: number, taken: readonly number[]): number[] {
    const { name, columns } = this.table;
    const others = this.others([text, ...taken]);
    const varied = (column: number) => this.profiles[column].distinct > this.profiles[column].filled / 2;
    const isHeading = (column: number) =>
      isHeadingName(columns[column]) && (this.profiles[column].prose || varied(column));
    const texts = [text, ...others.filter(isHeading)].sort((a, b) => a - b);
    const unused = others.filter(
      (column) => !texts.includes(column) && this.profiles[column].prose && varied(column),
    );
    if (unused.length > 0) {
      const all = [...texts, ...unused].map((column) => columns[column]);
      this.settings.note(
        `${name}: left out the text in ${quoteList(all.slice(texts.length))}; to use it too, set \`textColumn\` to ${JSON.stringify(all.join())}`,
      );
    }
    return texts;
  }

  /** Columns such as "Tag 1" and "Tag 2". */
  private numberedLabels(taken: readonly number[]): number[] | undefined {
    const { table } = this;
    const found = usuallyNamed(table.columns.map(stemOf), this.others(taken), "label");
    if (!areLabelSlots(table, found)) return undefined;
    this.settings.note(
      `${table.name}: read the numbered columns as several labels for each text; set \`labelColumn\` to use just one`,
    );
    return found;
  }

  /** Beside "Label", "Label 2" may be a further label, but also a second opinion. */
  private noteOtherLabels(label: number, taken: readonly number[]): void {
    const { name, columns } = this.table;
    const stem = stemOf(columns[label]);
    const alike = this.others([label, ...taken]).filter((column) => stemOf(columns[column]) === stem);
    if (stem === "" || !areLabelSlots(this.table, [label, ...alike])) return;
    const all = [label, ...alike].map((column) => columns[column]);
    this.settings.note(
      `${name}: left out the labels in ${quoteList(all.slice(1))}; to use them too, set \`labelColumn\` to ${JSON.stringify(all.join())}`,
    );
  }

  private chosen(role: Role | "group"): number[] | undefined {
    const { name, columns } = this.table;
    const wanted = namesOf(this.settings[`${role}Column`]);
    if (wanted.length === 0) return undefined;
    const found = wanted.flatMap((list) => {
      const parts = list.split(",");
      const listed: number[] = [];
      // A column's own name may hold commas, so the longest run of parts that names one wins.
      for (let first = 0, end = parts.length; first < parts.length; end--) {
        if (end === first) {
          throw new DataError(
            `${name} has no column ${quote(parts[first])}; its columns are ${quoteList(columns)}`,
          );
        }
        const matches = this.matching(parts.slice(first, end).join());
        if (matches.length === 0) continue;
        listed.push(this.only(role, matches));
        [first, end] = [end, parts.length + 1];
      }
      return listed;
    });
    return [...new Set(found)];
  }

  private matching(wanted: string): number[] {
    const { columns } = this.table;
    const all = [...columns.keys()];
    return (
      [
        all.filter((column) => columns[column] === wanted),
        all.filter((column) => nameKey(columns[column]) === nameKey(wanted)),
        all.filter((column) => String(column + 1) === wanted.trim()),
      ].find((matches) => matches.length > 0) ?? []
    );
  }

  private preferred(role: Role, taken: readonly number[]): number[] | undefined {
    const { name, columns } = this.table;
    const wanted = namesOf(this.settings.preferredColumns?.[role]);
    const found = wanted.map((each) =>
      this.others(taken).filter((column) => nameKey(columns[column]) === nameKey(each)),
    );
    const missing = wanted.filter((_, index) => found[index].length === 0);
    if (missing.length === 0 && wanted.length > 0) return found.map((matches) => this.only(role, matches));
    if (wanted.length < 2 || (role === "label" && missing.length === wanted.length)) return undefined;
    throw new DataError(
      `${name} has no column ${quote(missing[0])}, though the ${role} was in ${quoteList(wanted)} in training; set \`${role}Column\` to the columns to use`,
    );
  }

  private named(role: Role, taken: readonly number[]): number[] | undefined {
    const { profiles } = this;
    // A label with a column of its own may well be called "question".
    const others = this.others(taken).filter(
      (column) => role === "label" || !profiles[column].marks || profiles[column].filled === 0,
    );
    const found = usuallyNamed(this.table.columns, others, role);
    if (found.length === 0) return undefined;
    // A column of occasional remarks may have a likely name while another holds the text.
    const fuller = (column: number) =>
      profiles[column].prose && profiles[column].filled > 2 * profiles[found[0]].filled;
    return [this.only(role, role === "text" ? [...found, ...others.filter(fuller)] : found)];
  }

  private textByContent(taken: readonly number[]): number {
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

  private labelByContent(taken: readonly number[]): number[] {
    const { profiles, table } = this;
    const others = this.others(taken).filter((column) => !isRowNumberName(table.columns[column]));
    const filled = others.filter((column) => profiles[column].filled > 0);
    if (filled.length === 1) return filled;
    // In a file sorted by label, the sample may show a single one.
    const fewestLabels = table.sampleIsWhole ? 2 : 1;
    const repeating = filled.filter((column) => {
      const { distinct, filled, meanLength } = profiles[column];
      return distinct >= fewestLabels && distinct <= filled * 0.7 && meanLength <= 80;
    });
    // Where only a yes is marked, the column of a rare label may be empty so far.
    const marked = (table.sampleIsWhole ? filled : others).filter((column) => profiles[column].marks);
    if (marked.filter((column) => filled.includes(column)).length < 2) return [this.only("label", repeating)];
    const rivals = repeating.filter((column) => !marked.includes(column));
    if (rivals.length === 0) return marked;
    const names = (columns: number[]) => columns.map((column) => table.columns[column]);
    throw new DataError(
      `${table.name}: cannot tell which columns hold the labels; set \`labelColumn\` to ${quoteList(names(rivals))}, or to ${JSON.stringify(names(marked).join())} for a column per label`,
    );
  }

  private others(taken: readonly number[]): number[] {
    return [...this.table.columns.keys()].filter((column) => !taken.includes(column));
  }

  private only(role: Role | "group", candidates: readonly number[]): number {
    if (candidates.length === 1) return candidates[0];
    const { name, columns } = this.table;
    const names = candidates.length > 0 ? candidates.map((column) => columns[column]) : columns;
    const choices = new Set(names).size < names.length ? "a column's number" : `one of ${quoteList(names)}`;
    const several = role === "text" ? ", or to several with commas between" : "";
    throw new DataError(
      `${name}: cannot tell which column holds the ${role}; set \`${role}Column\` to ${choices}${several}`,
    );
  }
}
