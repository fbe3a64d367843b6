import { DataError, LimitError, quote } from "@woodchuck/core";
import { classifyConlluRow } from "@woodchuck/core/node";
import { cellsOf, padTo } from "./cells";
import { DOCUMENT_START, type Layout } from "./layout";

const MAX_SENTENCE_WORDS = 2 ** 20;
const TEXT_COMMENT = /^#\s*text\s*=\s*/;

/** A sentence of a file with a word on each row. */
export interface RowSentence {
  readonly words: string[];
  readonly tags: string[];
  readonly columns: string[][];
  text?: string;
  readonly multiwordTokens: { form: string; start: number; end: number }[];
  /** The line of each word. */
  readonly lines: number[];
}

/** Gathers the rows of CoNLL, CoNLL-U or a spreadsheet into sentences. */
export class RowParser {
  line = 0;
  headerLine = 0;
  private sentence: RowSentence;
  private sentenceId = "";
  private finished: RowSentence[] = [];
  private readonly cells: string[] = [];
  /** The columns of CoNLL-U that are cut out. Leaving the others halves the time. */
  private readonly wanted: boolean[];

  constructor(
    private readonly name: string,
    private readonly layout: Layout,
  ) {
    const { names, word, tag, features } = layout;
    this.wanted = names.map((_, column) => [0, word, tag, ...features].includes(column));
    this.sentence = this.blank();
  }

  /** The sentences that these lines complete. */
  read(lines: readonly string[]): RowSentence[] {
    for (const line of lines) {
      this.line++;
      if (line === "") this.readBlank();
      else if (this.layout.conllu) this.readConllu(line);
      else this.readColumns(line);
    }
    return this.finished.splice(0);
  }

  /** The last sentence, if no blank line came after it. */
  end(): RowSentence[] {
    this.finish();
    return this.finished.splice(0);
  }

  private readBlank(): void {
    if (this.layout.sentence === undefined) this.finish();
  }

  private readColumns(line: string): void {
    const { layout } = this;
    const cells = cellsOf(line, layout);
    if (cells.length === 0 || cells[0] === DOCUMENT_START) return this.readBlank();
    if (layout.padded && (!line.startsWith("#") || (cells.length > 1 && !line.startsWith("# "))))
      padTo(layout.width, cells);
    if (line.startsWith("#") && this.isComment(line, cells)) return this.addComment(line);
    if (cells.length !== layout.width) {
      const has = `${cells.length} ${cells.length === 1 ? "column" : "columns"}`;
      throw this.fault(`${quote(line)} has ${has}, where the other rows have ${layout.width}`);
    }
    if (layout.hasHeader && this.headerLine === 0) return void (this.headerLine = this.line);
    const id = layout.sentence === undefined ? "" : cells[layout.sentence];
    if (id !== "" && id !== this.sentenceId) {
      this.finish();
      this.sentenceId = id;
    }
    this.addWord(cells);
  }

  /** `#` and `#tag` are words too. A comment comes before its sentence, and does not look like a row. */
  private isComment(line: string, cells: readonly string[]): boolean {
    const { width, lastCells, delimiter } = this.layout;
    if (this.sentence.words.length > 0) return false;
    if (cells.length !== width) return /^#(?:$|[\s#]|.*[ =])/.test(line);
    if (delimiter === "\t" && line.includes("\t")) return false;
    const last = cells[width - 1];
    return line.startsWith("# ") && !lastCells.has(last) && !/^(?:#|O|[BIESLU]-.+|[A-Z$]+)$/.test(last);
  }

  private readConllu(line: string): void {
    if (line.startsWith("#")) return this.addComment(line);
    const { cells, wanted, sentence } = this;
    let count = 0;
    for (let start = 0, end = 0; end >= 0; start = end + 1, count++) {
      end = line.indexOf("\t", start);
      if (wanted[count]) cells[count] = (end < 0 ? line.slice(start) : line.slice(start, end)).trim();
    }
    const expected = sentence.words.length + 1;
    if (count === wanted.length && Number(cells[0]) === expected) return this.addWord(cells);
    if (line.trim() === "") return this.finish();
    const fields = count === wanted.length ? count : line.trimEnd().split("\t").length;
    const row = classifyConlluRow(cells[0], fields, expected, (message) => this.fault(message));
    if (row === "word") this.addWord(cells);
    else if (row !== "empty node") sentence.multiwordTokens.push({ form: cells[this.layout.word], ...row });
  }

  private addComment(line: string): void {
    const key = TEXT_COMMENT.exec(line);
    if (key) this.sentence.text = line.slice(key[0].length);
  }

  private addWord(cells: readonly string[]): void {
    const { word, tag, features } = this.layout;
    const { words, tags, columns, lines } = this.sentence;
    if (cells[word] === "") throw this.fault("the word is empty; check `wordColumn`");
    if (words.push(cells[word]) > MAX_SENTENCE_WORDS)
      throw new LimitError(
        `${this.name}, line ${lines[0]}: the sentence has over ${MAX_SENTENCE_WORDS} words; put blank lines between sentences`,
      );
    lines.push(this.line);
    if (tag !== undefined && cells[tag] === "") throw this.fault(`${quote(cells[word])} has no tag`);
    if (tag !== undefined) tags.push(cells[tag]);
    for (let at = 0; at < features.length; at++) columns[at].push(cells[features[at]]);
  }

  private finish(): void {
    if (this.sentence.words.length === 0) return;
    this.finished.push(this.sentence);
    this.sentence = this.blank();
  }

  private blank(): RowSentence {
    const columns = this.layout.features.map((): string[] => []);
    return { words: [], tags: [], columns, text: undefined, multiwordTokens: [], lines: [] };
  }

  private fault(message: string): DataError {
    return new DataError(`${this.name}, line ${this.line}: ${message}`);
  }
}
