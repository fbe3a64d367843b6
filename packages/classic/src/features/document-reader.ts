import { DataError, type Document, type Field, isField, quote, quoteList } from "@woodchuck/core";
import type { TextReader } from "./tokens/text-reader";

/** A field of the documents that a model reads. */
export interface FieldPlan {
  /** A document that is only a text, or only numbers, is one field without a name. */
  readonly name?: string;
  /** How many numbers it holds, if it is not a text. */
  readonly length?: number;
}

const isRecord = (value: unknown): value is Readonly<Record<string, Field>> =>
  typeof value === "object" && value !== null && !Array.isArray(value) && !ArrayBuffer.isView(value);

/** The fields of documents like this one. */
export function fieldsOf(document: Document): FieldPlan[] {
  const sized = (value: Field) =>
    isField(value) && typeof value !== "string" ? { length: value.length } : {};
  if (!isRecord(document)) return [sized(document)];
  return Object.entries(document).map(([name, value]) => ({ name, ...sized(value) }));
}

/** Holds one document at a time, checked against the fields of the training documents. */
export class DocumentReader {
  readonly values: Field[] = [];
  readonly names: readonly string[] | undefined;

  /** `texts` has a reader at the position of each text field. */
  constructor(
    readonly fields: readonly FieldPlan[],
    readonly texts: readonly TextReader[],
  ) {
    const names = fields.flatMap(({ name }) => name ?? []);
    this.names = names.length > 0 ? names : undefined;
  }

  /** The document in the form that training had, with no other fields. */
  get document(): Document {
    const { names, values } = this;
    return names ? Object.fromEntries(names.map((name, field) => [name, values[field]])) : values[0];
  }

  load(document: Document): this {
    for (let field = 0; field < this.fields.length; field++) {
      const value = (this.values[field] = checked(this.valueOf(document, field), this.fields[field]));
      if (typeof value === "string") this.texts[field].load(value);
    }
    return this;
  }

  private valueOf(document: Document, field: number): unknown {
    const { names } = this;
    if (!names || (names.length === 1 && !isRecord(document))) return document;
    if (!isRecord(document))
      throw new DataError(
        `the model reads the fields ${quoteList(names)}; give it an object with each of them as a property`,
      );
    if (Object.hasOwn(document, names[field])) return document[names[field]];
    throw new DataError(
      `the field ${quote(names[field])} is missing; the model reads ${quoteList(names)}, and a text may be empty`,
    );
  }
}

function checked(value: unknown, { name, length }: FieldPlan): Field {
  if (length === undefined && typeof value === "string") return value;
  const numbers = typeof value !== "string" && isField(value) ? (value as ArrayLike<number>) : undefined;
  if (numbers && numbers.length === length) return value as Field;
  const subject = name === undefined ? "a document for this model" : `the field ${quote(name)}`;
  const wanted = length === undefined ? "a string" : `${length} numbers`;
  const found = numbers ? `${numbers.length} numbers` : value === null ? "null" : typeof value;
  throw new DataError(`${subject} must be ${wanted}, not ${found}`);
}
