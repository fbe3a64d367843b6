import { basename } from "node:path";
import type { Document, Field } from "@woodchuck/core";
import { displayName } from "@woodchuck/core/node";
import { grouped } from "../../terminal/output";
import { markup } from "./html";

export const LONGEST_NAME = 60;
export const LONGEST_TEXT = 500;

/** The start of a text, cut between characters. It is a copy, since a slice would keep all of its source in memory. */
export function clipped(text: string, length: number): string {
  if (text.length <= length) return structuredClone(text);
  const last = new Intl.Segmenter().segment(text.slice(0, length + 1)).containing(length - 1);
  return structuredClone(`${text.slice(0, last?.index || length - 1)}…`);
}

/** A label, word or feature of the user's, which keeps its own direction of writing. */
export const named = (name: string) => markup`<bdi>${clipped(name, LONGEST_NAME)}</bdi>`;

export const listed = (names: readonly string[], most = 12) => [
  names.slice(0, most).map((name, at) => [at > 0 && ", ", named(name)]),
  names.length > most && ` and ${grouped(names.length - most)} more`,
];

const isField = (document: Document): document is Field =>
  typeof document === "string" || Array.isArray(document) || ArrayBuffer.isView(document);

export function documentText(document: Document): string {
  if (typeof document === "string") return document;
  if (isField(document)) return `(${document.length} numbers)`;
  return Object.entries(document)
    .map(([name, field]) => `${name}: ${documentText(field)}`)
    .join(" · ");
}

export function clippedDocument(document: Document, length: number): Document {
  const cut = (field: Field) => (typeof field === "string" ? clipped(field, length) : field);
  if (isField(document)) return cut(document);
  return Object.fromEntries(Object.entries(document).map(([name, field]) => [name, cut(field)]));
}

/** A file's name without its folders, which are nobody else's business. */
export const fileName = (path: string) => basename(displayName(path));

/** A number to four significant digits, or whole. */
export const figure = (value: number) =>
  Math.abs(value) >= 1000 && Math.abs(value) < 1e15 ? grouped(value) : String(Number(value.toPrecision(4)));

/** `macroF1` as "macro F1". */
export const spaced = (key: string) =>
  key
    .replace(/(?<=[a-z])[A-Z](?=[a-z])/g, (letter) => ` ${letter.toLowerCase()}`)
    .replace(/\s?f1$/i, " F1")
    .trim();
