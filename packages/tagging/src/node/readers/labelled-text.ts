import { DataError, quote } from "@woodchuck/core";

export type Fields = Readonly<Record<string, unknown>>;

/** A span in the units of its file. */
export interface CharacterSpan {
  readonly start: number;
  readonly end: number;
  readonly type: string;
  /** What it covers, if the tool says. */
  readonly text?: string;
}

export interface LabelledText {
  readonly text: string;
  readonly spans: readonly CharacterSpan[];
  /** The tool's own tokens, from Prodigy and spaCy. */
  readonly tokens?: readonly CharacterSpan[];
}

export const TEXT_KEYS = ["text", "data", "content", "sentence"];
const SPAN_KEYS = ["entities", "ents", "spans", "label", "labels", "annotations", "ner"];

export const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const listAt = (value: unknown): unknown[] | undefined => (Array.isArray(value) ? value : undefined);

/** Reads a record of doccano, Label Studio, Prodigy or spaCy. A string says why it holds no labels to learn from. */
export function labelledText(
  record: Fields,
  where: string,
  { wordColumn, tagColumn }: { wordColumn?: string; tagColumn?: string },
): LabelledText | string {
  const task = isFields(record.data) ? record.data : undefined;
  const text = textOf(task ?? record, wordColumn, task !== undefined);
  if (text === undefined)
    throw new DataError(
      `${where}: expected a text with spans, or lists of tokens and tags; \`wordColumn\` names their key`,
    );
  if (record.answer === "reject" || record.answer === "ignore")
    return "records that were not accepted are left out";
  const listed = task
    ? studioResults(record)
    : (tagColumn === undefined ? SPAN_KEYS : [tagColumn]).map((key) => listAt(record[key])).filter(Boolean);
  if (!listed) return "tasks with no finished annotation are left out";
  // Prodigy and Label Studio's JSON-MIN leave the key out if there are no spans.
  const isAnnotated = record.answer === "accept" || "annotation_id" in record;
  if (listed.length === 0 && !isAnnotated) return "records with no list of spans are left out";
  const spans = (listed.find((list) => list?.length) ?? []).map((item) => spanOf(item, where));
  const tokens = listAt(record.tokens)?.filter(isFields);
  const placed =
    tokens?.length && tokens.every(({ start, end }) => Number.isInteger(start) && Number.isInteger(end));
  return {
    text,
    spans,
    tokens: placed ? tokens.map((token) => spanOf({ ...token, label: "token" }, where)) : undefined,
  };
}

function textOf(fields: Fields, wanted: string | undefined, takesAny: boolean): string | undefined {
  const strings = (values: unknown[]) => values.filter((value) => typeof value === "string");
  const named = strings((wanted === undefined ? TEXT_KEYS : [wanted]).map((key) => fields[key])).at(0);
  const all = takesAny && wanted === undefined ? strings(Object.values(fields)) : [];
  return named ?? (all.length === 1 ? all[0] : undefined);
}

/** The spans of a Label Studio task: those of its ground truth, or else of its last annotation. */
function studioResults(task: Fields): unknown[][] | undefined {
  const done = listAt(task.annotations ?? task.completions)
    ?.filter(isFields)
    .filter((one) => !one.was_cancelled);
  const chosen = done?.find((one) => one.ground_truth) ?? done?.at(-1);
  const values = listAt(chosen?.result)?.map((result) => isFields(result) && result.value);
  return values && [values.filter((value) => isFields(value) && "labels" in value)];
}

function spanOf(item: unknown, where: string): CharacterSpan {
  const list = listAt(item);
  const fields: Fields = list ? { start: list[0], end: list[1], label: list[2] } : isFields(item) ? item : {};
  const [start, end] = [fields.start ?? fields.start_offset, fields.end ?? fields.end_offset];
  const label = fields.label ?? listAt(fields.labels)?.[0] ?? fields.type ?? fields.entity;
  const type = typeof label === "string" || typeof label === "number" ? String(label).trim() : "";
  if (typeof start !== "number" || typeof end !== "number" || !Number.isInteger(start + end) || type === "")
    throw new DataError(
      `${where}: a span needs a start, an end and a label, unlike ${quote(JSON.stringify(item))}`,
    );
  return { start, end, type, text: typeof fields.text === "string" ? fields.text : undefined };
}
