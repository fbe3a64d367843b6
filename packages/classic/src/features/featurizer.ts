import {
  type Document,
  type Evidence,
  indices,
  type SavedModel,
  type SparseMatrixBuilder,
  topIndices,
} from "@woodchuck/core";
import type { Block, FeatureBlock } from "./block";
import { CountedBlock } from "./counts/counted-block";
import { DocumentReader } from "./document-reader";
import { type FeatureContext, type FeatureParts, loadParts, saveParts } from "./saved-features";
import { TextReader } from "./tokens/text-reader";

/** Turns documents into rows of counts and measurements. `FeatureLearner` makes one. */
export class Featurizer {
  readonly size: number;
  /** They cover the ids from 0 up to `size`, in order. */
  readonly blocks: readonly FeatureBlock[];
  /** The names of the fields that it reads, if they have names. */
  readonly fields: readonly string[] | undefined;
  private readonly reader: DocumentReader;

  constructor(private readonly parts: FeatureParts) {
    let end = 0;
    this.blocks = parts.blocks.map((block) => {
      const { kind, field } = block.plan;
      const name = field === undefined ? undefined : parts.fields[field].name;
      const numeric = !(block instanceof CountedBlock);
      return {
        kind,
        ...(name !== undefined && { field: name }),
        start: end,
        end: (end += block.size),
        numeric,
      };
    });
    this.size = end;
    this.reader = new DocumentReader(
      parts.fields,
      parts.fields.map((_, field) => textReaderFor(parts, field)),
    );
    this.fields = this.reader.names;
  }

  static fromSaved(saved: SavedModel, context: FeatureContext = {}): Featurizer {
    return new Featurizer(loadParts(saved, context));
  }

  toSaved(): Pick<SavedModel, "settings" | "arrays"> {
    return saveParts(this.parts);
  }

  /** Appends the document's row to `matrix`. Its entries come block by block, and each feature at most once. */
  count(document: Document, matrix: SparseMatrixBuilder): SparseMatrixBuilder {
    const reader = this.reader.load(document);
    const { blocks } = this.parts;
    // Drops what a refused document may have left in the open row.
    matrix.entryCount = matrix.rowStarts[matrix.rowCount];
    for (let index = 0; index < blocks.length; index++) {
      const { start, end } = this.blocks[index];
      if (end > start) blocks[index].count(reader, matrix, start);
    }
    matrix.endRow();
    return matrix;
  }

  /** A hashed feature has only a number, unless it is looked for in a `document` that has it. */
  nameOf(feature: number, document?: Document): string {
    const index = this.blocks.findIndex(({ end }) => feature < end);
    const { start, field } = this.blocks[index];
    const reader = document === undefined ? undefined : this.reader.load(document);
    return inField(field, this.parts.blocks[index].nameOf(feature - start, reader));
  }

  /**
   * Names the `count` largest positive `effects` of a document's features. A character n-gram would tell
   * a reader nothing, so its occurrences share its effect evenly, and each adds that to its word's own.
   */
  evidence(document: Document, effects: ReadonlyMap<number, number>, count: number): Evidence[] {
    const reader = this.reader.load(document);
    const credits = new Map<number | string, number>(effects);
    this.parts.blocks.forEach((block, index) => {
      if (!(block instanceof CountedBlock && this.isCreditedToWords(block))) return;
      const { start, field } = this.blocks[index];
      for (const [feature, words] of block.wordsByFeature(reader)) {
        const share = (effects.get(start + feature) ?? 0) / words.length;
        credits.delete(start + feature);
        for (const name of words.map((word) => inField(field, word)))
          credits.set(name, (credits.get(name) ?? 0) + share);
      }
    });
    const [keys, weights] = [[...credits.keys()], [...credits.values()]];
    return topIndices(weights, count, Number.MIN_VALUE).map((at) => {
      const key = keys[at];
      return { feature: typeof key === "string" ? key : this.nameOf(key, document), weight: weights[at] };
    });
  }

  /** Keeps the features that `keep` marks, and the prefixes of its n-grams. `oldIds` ascend. */
  select(keep: Uint8Array): { featurizer: Featurizer; oldIds: Int32Array } {
    const kept = Uint8Array.from(keep);
    const blocks = this.parts.blocks.map((block, index) => {
      const own = kept.subarray(this.blocks[index].start, this.blocks[index].end);
      block.markNeeded?.(own);
      return block.select(marked(own));
    });
    return { featurizer: new Featurizer({ ...this.parts, blocks }), oldIds: marked(kept) };
  }

  private isCreditedToWords({ plan: { kind }, size }: Block): boolean {
    return this.parts.settings.chars > 0 && size > 0 && (kind === "words" || kind === "chars");
  }
}

const inField = (field: string | undefined, name: string) =>
  field === undefined ? name : `${field}: ${name}`;

const marked = (marks: Uint8Array) => indices(marks.length).filter((id) => marks[id]);

/** Where only whole words count, tokens are looked up straight in their table, and others need no id. */
function textReaderFor({ preprocessing, settings, blocks, commonWords }: FeatureParts, field: number) {
  const [only, ...others] = blocks.filter(
    (block: Block): block is CountedBlock =>
      block instanceof CountedBlock && block.plan.field === field && block.size > 0,
  );
  const direct =
    only?.plan.kind === "words" && others.length === 0 && !settings.negation && !commonWords[field];
  const types = direct ? only.numbering.strings : undefined;
  return new TextReader(preprocessing, settings, {
    fixed: types && { types, grow: false },
    commonWords: commonWords[field],
  });
}
