import { DataError, quote } from "../../errors";
import { markOf } from "../tables/column-profile";
import { cellText, valueText } from "../tables/open-table";
import type { Row, Table } from "../tables/table";
import { NO_SEPARATOR, partsLabels, separatorIn, splitLabels, writtenList } from "./label-lists";
import type { LabelSpellings } from "./labels";
import type { ReaderSettings } from "./options";

/** Finds the labels of a table's rows. */
export interface RowLabels {
  /** Whether the rows so far show that a text can have any number of labels. */
  readonly multiLabel: boolean;
  /** What parts the labels in a cell, once that is known. */
  readonly separator?: string;
  /** `undefined` for a row that nobody has labelled. */
  of(row: Row): readonly string[] | undefined;
}

/** Labels from a column for each, with marks such as 1 and 0. */
export function markedLabels(table: Table, columns: readonly number[], spellings: LabelSpellings): RowLabels {
  const names = columns.map((column) => spellings.resolve(table.columns[column], () => table.name));
  const isMarked = (row: Row, column: number) => {
    const cell = row.cells[column] === undefined ? "" : cellText(table, row, column);
    const mark = markOf(cell);
    if (mark !== undefined) return mark;
    throw new DataError(
      `${table.where(row.line)}: column ${quote(table.columns[column])} is one of several label columns, so it takes 1 or 0, not ${quote(cell)}`,
    );
  };
  return { multiLabel: true, of: (row) => names.filter((_, index) => isMarked(row, columns[index])) };
}

/** Labels from columns such as "Tag 1" and "Tag 2", any of which may be empty. */
export function slottedLabels(
  table: Table,
  columns: readonly number[],
  spellings: LabelSpellings,
  { labelSeparator = NO_SEPARATOR }: ReaderSettings,
): RowLabels {
  const namesIn = (row: Row) =>
    columns
      .flatMap((column) =>
        row.cells[column] === undefined ? [] : splitLabels(cellText(table, row, column), labelSeparator),
      )
      .filter((name) => name.trim() !== "");
  spellings.learn(table.sample.flatMap(namesIn));
  return { multiLabel: true, of: (row) => labelsNamed(namesIn(row), spellings, () => table.where(row.line)) };
}

/** An empty list says that no label applies. A missing value says nothing. */
function labelsNamed(
  names: readonly string[],
  spellings: LabelSpellings,
  where: () => string,
): string[] | undefined {
  const labels = [...new Set(names.map((name) => spellings.resolve(name, where)))].filter(Boolean);
  return labels.length === 0 && names.length > 0 ? undefined : labels;
}

/** Labels from one column, whose cells hold a label or a list of them. */
export class ListedLabels implements RowLabels {
  multiLabel: boolean;
  separator: string | undefined;
  private readonly byCell = new Map<string, readonly string[] | undefined>();
  /** The different cells that were taken as one label, as evidence on a separator that turns up late. */
  private readonly wholeCells = new Set<string>();

  constructor(
    private readonly table: Table,
    private readonly column: number,
    private readonly spellings: LabelSpellings,
    private readonly settings: ReaderSettings,
  ) {
    const { labelSeparator, preferredColumns } = settings;
    this.separator = labelSeparator ?? preferredColumns?.labelSeparator;
    const cells = table.sample.map((row) => row.cells[column]);
    const plain = cells.filter((cell): cell is string => typeof cell === "string" && !writtenList(cell));
    const doubtful = table.sample.find(
      ({ cells: { [column]: cell } }) => typeof cell === "string" && separatorIn(cell) && !writtenList(cell),
    );
    if (doubtful && this.separator === undefined) this.settleSeparator(plain, doubtful);
    const lists = table.sample.map((row) => this.namesIn(row));
    spellings.learn(lists.flat());
    this.multiLabel =
      preferredColumns?.multiLabel === true ||
      (this.separator ?? NO_SEPARATOR) !== NO_SEPARATOR ||
      lists.some((names) => names.length > 1);
  }

  of(row: Row): readonly string[] | undefined {
    const cell = row.cells[this.column];
    if (typeof cell !== "string") return this.resolve(row);
    if (cell.trim() === "") return this.multiLabel ? [] : undefined;
    const known = this.byCell.get(cell);
    if (known) return known;
    if (this.separator === undefined && !writtenList(cell)) {
      this.wholeCells.add(cell);
      if (separatorIn(cell)) this.settleSeparator([...this.wholeCells], row);
    }
    const labels = this.resolve(row);
    this.byCell.set(cell, labels);
    return labels;
  }

  private resolve(row: Row): readonly string[] | undefined {
    const labels = labelsNamed(this.namesIn(row), this.spellings, () => this.table.where(row.line));
    if (labels && labels.length !== 1) this.multiLabel = true;
    return labels;
  }

  private namesIn(row: Row): string[] {
    const { table, column, separator = NO_SEPARATOR } = this;
    const cell = row.cells[column];
    if (Array.isArray(cell)) return cell.map((item) => valueText(table, row, column, item));
    const text = cellText(table, row, column);
    if (text.trim() === "" || this.settings.labelSeparator === NO_SEPARATOR) return [text];
    return writtenList(text) ?? splitLabels(text, separator);
  }

  private settleSeparator(cells: readonly string[], row: Row): void {
    const cell = cellText(this.table, row, this.column);
    const candidates = [...new Set(cells.flatMap((other) => separatorIn(other) ?? []))];
    const verdicts = candidates.map((candidate) => partsLabels(cells, candidate));
    const where = this.table.where(row.line);
    if (verdicts.includes(undefined) || verdicts.filter(Boolean).length > 1) {
      throw new DataError(
        `${where}: ${quote(cell)} may be one label or several; set \`labelSeparator\` to ${quote(separatorIn(cell) ?? candidates[0])} or to ${NO_SEPARATOR}`,
      );
    }
    this.separator = candidates[verdicts.indexOf(true)] ?? NO_SEPARATOR;
    this.settings.note(
      this.separator === NO_SEPARATOR
        ? `${where}: read ${quote(cell)} and its like as one label; set \`labelSeparator\` if they are several`
        : `${this.table.name}: read cells with ${quote(this.separator)} as several labels; set \`labelSeparator\` to ${NO_SEPARATOR} if they are one`,
    );
  }
}
