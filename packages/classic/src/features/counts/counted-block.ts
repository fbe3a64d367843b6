import { type Arrays, IntList, type SparseMatrixBuilder, withRoom } from "@woodchuck/core";
import type { Block, CountedKind } from "../block";
import type { DocumentReader } from "../document-reader";
import type { Numbering } from "../numbering/numbering";
import { NEGATED } from "../tokens/negation";
import type { Tokens } from "../tokens/tokens";
import type { Extractor, ExtractorSettings } from "./extractor";
import { countedKinds, numberingFor } from "./kinds";

/** Features whose values are how often they occur in a text. */
export class CountedBlock implements Block {
  private readonly kind;
  private extractor: Extractor | undefined;
  /**
   * Two numbers for each feature, side by side to share a cache line: how often it is in the
   * text at hand, which is 0 between texts, and how many texts have had it.
   */
  private counts = new Int32Array(0);

  constructor(
    readonly plan: { readonly kind: CountedKind; readonly field: number },
    private readonly settings: ExtractorSettings,
    readonly numbering: Numbering = numberingFor(plan.kind, settings.hashBits),
  ) {
    this.kind = countedKinds[plan.kind];
  }

  get size(): number {
    return this.numbering.size;
  }

  tokensIn(reader: DocumentReader): Tokens {
    return reader.texts[this.plan.field].view(this.kind.view);
  }

  count(reader: DocumentReader, matrix: SparseMatrixBuilder, start: number): void {
    this.countTokens(this.tokensIn(reader), matrix, start);
  }

  countTokens(tokens: Tokens, matrix: SparseMatrixBuilder, start: number): void {
    const { items, length } = this.featuresIn(tokens);
    const { size } = this;
    if (2 * size > this.counts.length) this.counts = withRoom(this.counts, 2 * size);
    matrix.reserve(Math.min(length, size) + 1);
    const { counts } = this;
    const { columns, values, entryCount: first } = matrix;
    let next = first;
    for (let at = 0; at < length; at++) {
      const feature = items[at];
      if (feature < 0) continue;
      // Every occurrence is written, and only a first one is kept: a branch here would often be guessed wrong.
      columns[next] = feature;
      next = (next + ((counts[feature << 1]++ - 1) >>> 31)) | 0;
    }
    for (let entry = first; entry < next; entry++) {
      const feature = columns[entry];
      columns[entry] = start + feature;
      values[entry] = counts[feature << 1];
      counts[feature << 1] = 0;
      counts[(feature << 1) | 1]++;
    }
    matrix.entryCount = next;
  }

  /** For each feature, the number of counted texts that had it. */
  frequencies(): Int32Array {
    const frequencies = new Int32Array(this.size);
    for (let feature = 0; feature < frequencies.length; feature++)
      frequencies[feature] = this.counts[2 * feature + 1];
    return frequencies;
  }

  /** For each feature in the reader's text, the word of each occurrence. Only for features that lie within a token. */
  wordsByFeature(reader: DocumentReader): Map<number, string[]> {
    const { types, ids, negated } = this.tokensIn(reader);
    const found = new Map<number, string[]>();
    const single = new IntList();
    ids.view().forEach((id, at) => {
      const word = (negated?.items[at] ? NEGATED : "") + types.at(id);
      single.resize(1)[0] = id;
      for (const feature of this.featuresIn({ types, ids: single }).view())
        if (feature >= 0 && !found.get(feature)?.push(word)) found.set(feature, [word]);
    });
    return found;
  }

  nameOf(feature: number, reader?: DocumentReader): string {
    const parts =
      this.numbering.partsOf(feature) ?? (reader && this.findParts(feature, this.tokensIn(reader)));
    return parts ? this.kind.name(parts) : `${this.plan.kind}(#${feature})`;
  }

  markNeeded(keep: Uint8Array): void {
    this.numbering.markNeeded?.(keep);
  }

  select(features: Int32Array): CountedBlock {
    return new CountedBlock(this.plan, this.settings, this.numbering.select(features));
  }

  toArrays(): Arrays {
    return this.numbering.toArrays();
  }

  private featuresIn(tokens: Tokens): IntList {
    const keys = (this.extractor ??= this.kind.extractor(this.numbering, this.settings))(tokens);
    this.numbering.resolve?.(keys);
    return keys;
  }

  /** Names a hashed feature. Extracted without hashing, the text gives the same occurrences in the same order. */
  private findParts(feature: number, tokens: Tokens): string[] | undefined {
    const occurrence = this.featuresIn(tokens).view().indexOf(feature);
    if (occurrence < 0) return undefined;
    const spelled = numberingFor(this.plan.kind);
    const keys = this.kind.extractor(spelled, this.settings)(tokens);
    return spelled.partsOf(keys.items[occurrence]);
  }
}
