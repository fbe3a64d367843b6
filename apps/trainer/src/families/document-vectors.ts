import { SparseWordVectors } from "@woodchuck/classic";
import { decodeUtf8, type Document, OptionError, type WordVectors } from "@woodchuck/core";
import type { AddedValue } from "@woodchuck/core/node";
import type { PredictFlags } from "./family";

/** Single precision holds no more of a vector of length 1. */
const DECIMALS = 7;
const SCALE = 10 ** DECIMALS;
const [MINUS, POINT, ZERO] = [0x2d, 0x2e, 0x30];

const rounded = (value: number) => Math.round(SCALE * value) / SCALE;

/** Writes numbers between −1 and 1 digit by digit. Joining them as JavaScript does takes longer than all the rest. */
function joinFixed(vector: Float32Array, separator: string, bytes: Uint8Array): string {
  let length = 0;
  for (const value of vector) {
    let digits = Math.round(SCALE * Math.abs(value)) | 0;
    if (value < 0 && digits > 0) bytes[length++] = MINUS;
    for (let at = length + DECIMALS + 1; at > length + 1; at--, digits = (digits / 10) | 0)
      bytes[at] = ZERO + (digits % 10);
    bytes[length] = ZERO + digits;
    bytes[length + 1] = POINT;
    length += DECIMALS + 2;
    bytes[length++] = separator.charCodeAt(0);
  }
  return decodeUtf8(bytes.subarray(0, length - 1));
}

/** The three ways in which a vector is written. */
interface Layout {
  plain(vector: Float32Array): string;
  json(vector: Float32Array): string;
  cell(vector: Float32Array): AddedValue;
}

function denseLayout({ dim }: WordVectors): Layout {
  const bytes = new Uint8Array(dim * (DECIMALS + 4));
  return {
    plain: (vector) => joinFixed(vector, " ", bytes),
    json: (vector) => `[${joinFixed(vector, ",", bytes)}]`,
    cell: (vector) => Array.from(vector, rounded),
  };
}

function sparseLayout({ contextNames }: SparseWordVectors): Layout {
  const entriesOf = (vector: Float32Array, write: (column: number, value: number) => string) => {
    const entries: string[] = [];
    for (let column = 0; column < vector.length; column++)
      if (vector[column] !== 0) entries.push(write(column, rounded(vector[column])));
    return entries;
  };
  const named = (column: number, value: number) => `${JSON.stringify(contextNames.at(column))}:${value}`;
  const plain = (vector: Float32Array) =>
    entriesOf(vector, (column, value) => `${column}:${value}`).join(" ");
  return { plain, json: (vector) => `{${entriesOf(vector, named).join()}}`, cell: plain };
}

/** A text with no known word gives `null`, an empty cell, or in plain lines zeros, which keep the lines a matrix. */
export function documentWriter(model: WordVectors, { json, explain }: PredictFlags) {
  if (explain) throw new OptionError("`explain` has nothing to add to a document's vector");
  const layout = model instanceof SparseWordVectors ? sparseLayout(model) : denseLayout(model);
  return {
    line: (text: string) => {
      const vector = model.documentVector(text);
      if (json) return `{"vector":${vector ? layout.json(vector) : "null"}}`;
      return layout.plain(vector ?? new Float32Array(model.dim));
    },
    cells: (text: Document) => {
      const vector = model.documentVector(text as string);
      return [vector ? layout.cell(vector) : null];
    },
  };
}
