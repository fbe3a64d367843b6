import { type Arrays, type IntList, type SparseMatrixBuilder, UNKNOWN, withRoom } from "@woodchuck/core";
import type { Block, CountedKind } from "../block";
import type { DocumentReader } from "../document-reader";
import type { Numbering } from "../numbering/numbering";
import type { Tokens } from "../tokens/tokens";
import type { Extractor, ExtractorSettings } from "./extractor";
import { countedKinds, numberingFor } from "./kinds";

/** Features whose values are how often they occur in a text. */
export class CountedBlock implements Block {
  private readonly kind;
  private extractor: Extractor | undefined;
  /** Where each feature was last put in a matrix. It counts only if that entry is in the open row and still holds it. */
  private entries = new Int32Array(0);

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
    if (size > this.entries.length) this.entries = withRoom(this.entries, size);
    matrix.reserve(Math.min(length, size));
    const { entries } = this;
    const { columns, values, entryCount: first } = matrix;
    let next = first;
    for (let at = 0; at < length; at++) {
      const feature = items[at];
      if (feature === UNKNOWN) continue;
      const entry = entries[feature];
      if (entry >= first && entry < next && columns[entry] === start + feature) values[entry]++;
      else {
        columns[next] = start + feature;
        values[next] = 1;
        entries[feature] = next++;
      }
    }
    matrix.entryCount = next;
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
