import { DataError, OptionError, quote, quoteList, type TaggedSentence } from "@woodchuck/core";
import { type Preview, readJsonRecords } from "@woodchuck/core/node";
import { TextSplitter } from "../../splitting/splitter";
import { tagSpans } from "./character-spans";
import { filled } from "./format";
import { type Fields, isFields, labelledText, TEXT_KEYS } from "./labelled-text";
import type { ReaderSettings } from "./options";
import { Reports } from "./reports";

const WORD_KEYS = ["tokens", "words"];
const TAG_KEYS = ["tags", "ner_tags", "labels", "ner", "upos", "pos_tags", "chunk_tags"];

/** Streams the sentences of JSON or JSON Lines: texts with character spans, or lists of tokens and tags. */
export async function* readRecords(
  path: string,
  { lines, bytes }: Preview,
  settings: ReaderSettings,
): AsyncGenerator<TaggedSentence[], void> {
  const reader = new RecordReader(settings);
  for await (const batch of readJsonRecords(path, layoutOf(filled(lines)), { ...settings, bytes }))
    yield batch.flatMap(({ record, where }) => reader.read(record, where));
  reader.reports.tell(settings.note);
}

function layoutOf([first, second = ""]: readonly string[]) {
  if (first.trimStart().startsWith("[")) return /^\s*\[\s*"/.test(first) ? "lines" : "array";
  return first.trim() === "{" || /^\s*"/.test(second) ? "value" : "lines";
}

class RecordReader {
  readonly reports = new Reports();
  private readonly splitter = new TextSplitter();
  private noted = false;

  constructor(private readonly settings: ReaderSettings) {}

  read(value: unknown, where: string): TaggedSentence[] {
    // spaCy's training pairs are ["text", {"entities": [...]}].
    const isPair = Array.isArray(value) && typeof value[0] === "string" && isFields(value[1]);
    const record: unknown = isPair ? { ...(value[1] as Fields), text: value[0] as string } : value;
    if (!isFields(record))
      throw new DataError(`${where}: expected an object such as {"tokens": [...], "tags": [...]}`);
    const { wordColumn, featureColumns } = this.settings;
    const wordKey = (wordColumn === undefined ? WORD_KEYS : [wordColumn]).find((key) =>
      isPlainList(record[key]),
    );
    if (wordKey !== undefined && !(typeof record.text === "string" && !this.tagKeyOf(record)))
      return [this.fromLists(record, wordKey, where)];
    const inner = wrappedRecords(record);
    if (inner) return inner.flatMap((item, at) => this.read(item, `${where}, item ${at + 1}`));
    if (featureColumns?.length)
      throw new OptionError(`${where}: a text with spans has no \`featureColumns\``);
    const labelled = labelledText(record, where, this.settings);
    if (typeof labelled !== "string") return tagSpans(labelled, this.splitter, this.reports, where);
    this.reports.add(labelled, where);
    return [];
  }

  private tagKeyOf(record: Fields): string | undefined {
    const { tagColumn } = this.settings;
    return (tagColumn === undefined ? TAG_KEYS : [tagColumn]).find((key) => isPlainList(record[key]));
  }

  private fromLists(record: Fields, wordKey: string, where: string): TaggedSentence {
    const { featureColumns = [], tagNames, note } = this.settings;
    const tagKey = this.tagKeyOf(record);
    if (tagKey === undefined)
      throw new DataError(
        `${where}: found no list of tags among ${quoteList(Object.keys(record))}; set \`tagColumn\``,
      );
    const words = (record[wordKey] as unknown[]).map(String);
    const listAt = (key: string) => {
      const list = record[key];
      if (isPlainList(list) && list.length === words.length) return list;
      throw new DataError(`${where}: ${quote(key)} must have a value for each of the ${words.length} words`);
    };
    const nameOf = (tag: string | number) => {
      if (typeof tag === "string" || !tagNames) return String(tag);
      if (tag in tagNames) return tagNames[tag];
      throw new DataError(`${where}: \`tagNames\` has no name for the tag ${tag}`);
    };
    const tags = listAt(tagKey);
    if (!this.noted && tags.length > 0) {
      const hint =
        typeof tags[0] === "number" && !tagNames ? "; they are numbers, which `tagNames` can name" : "";
      note(`${where}: words from ${quote(wordKey)}, tags from ${quote(tagKey)}${hint}`);
      this.noted = true;
    }
    const text = typeof record.text === "string" ? record.text : undefined;
    return {
      words,
      tags: tags.map(nameOf),
      columns: featureColumns.map((key) => listAt(key).map(String)),
      text,
    };
  }
}

const isPlainList = (value: unknown): value is (string | number)[] =>
  Array.isArray(value) && value.every((item) => typeof item === "string" || typeof item === "number");

/** The records of an object that is no record itself, but holds one list of them. */
function wrappedRecords(record: Fields): unknown[] | undefined {
  if (isFields(record.data) || TEXT_KEYS.some((key) => typeof record[key] === "string")) return undefined;
  const holdsRecords = (value: unknown): value is unknown[] =>
    Array.isArray(value) &&
    value.some(
      (item) => (isFields(item) && !("start" in item)) || (Array.isArray(item) && isFields(item[1])),
    );
  const lists = Object.values(record).filter(holdsRecords);
  return lists.length === 1 ? lists[0].filter((item) => item !== null) : undefined;
}
