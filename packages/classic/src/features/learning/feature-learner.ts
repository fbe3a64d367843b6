import {
  Checksum,
  DataError,
  type Document,
  encodeUtf8,
  indices,
  pickOptions,
  quote,
  SparseMatrixBuilder,
  StringTable,
  UNKNOWN,
} from "@woodchuck/core";
import { Preprocessor } from "@woodchuck/text";
import type { Block } from "../block";
import { CountedBlock } from "../counts/counted-block";
import { DocumentReader, type FieldPlan, fieldsOf } from "../document-reader";
import { Featurizer } from "../featurizer";
import { countingOptions } from "../counts/options";
import { embed } from "../measures/model-sources";
import { featureOptions, type FeatureSettings } from "../options";
import type { FeatureParts } from "../saved-features";
import { TextReader } from "../tokens/text-reader";
import { joinRows } from "./join-rows";
import { checkSettings, planBlocks, tokenizeLexicon } from "./plan-blocks";
import { commonest } from "./ranking";
import { RareWords } from "./rare-words";

/** Learns the features of a stream of documents, and their matrix of counts, in one pass. */
export class FeatureLearner {
  /** Covers the documents so far, with their texts after preprocessing. */
  readonly checksum = new Checksum();
  private readonly options: FeatureSettings;
  private readonly parts: Pick<FeatureParts, "preprocessing" | "settings" | "models">;
  private reader: DocumentReader | undefined;
  private blocks: Block[] = [];
  /** Each block has a matrix to itself until the blocks' sizes are known. */
  private matrices: SparseMatrixBuilder[] = [];
  private rareWords: (RareWords | undefined)[] = [];
  private documentCount = 0;

  constructor(given: Partial<FeatureSettings> = {}) {
    const options = (this.options = pickOptions(featureOptions, given));
    checkSettings(options);
    const preprocessor = Preprocessor.fromOptions(options);
    const phrases = tokenizeLexicon(options.lexicon ?? {}, preprocessor);
    this.parts = {
      preprocessing: preprocessor.settings,
      settings: { ...pickOptions(countingOptions, options), phrases },
      models: [options.featureModel ?? []].flat().map(embed),
    };
  }

  /** The number of different features so far. */
  get size(): number {
    return this.blocks.reduce((sum, block) => sum + block.size, 0);
  }

  /** The first document sets the fields that all must have. */
  add(document: Document): void {
    this.documentCount++;
    try {
      this.count((this.reader ??= this.start(fieldsOf(document))).load(document));
      if (this.reader.names && typeof document === "object") checkNoOthers(document, this.reader.names);
    } catch (error) {
      if (!(error instanceof DataError)) throw error;
      throw new DataError(`example ${this.documentCount}: ${error.message}`, { cause: error });
    }
  }

  /**
   * Ends learning. The matrix has a row for each document. Counted features are numbered from the
   * commonest in their block, and only they are held to `minCount` and `maxFeatures`.
   */
  finish(maxFeatures = this.options.maxFeatures ?? Infinity): {
    featurizer: Featurizer;
    matrix: SparseMatrixBuilder;
  } {
    const { fields } = (this.reader ??= this.start([{}]));
    const commonWords = this.rareWords.map((held, field) => held && this.release(held, field));
    const { blocks, matrices } = this;
    const frequencies = blocks.map((block) =>
      block instanceof CountedBlock ? block.frequencies() : new Int32Array(0),
    );
    const kept = commonest(frequencies, maxFeatures, this.options.minCount).map((features, index) =>
      blocks[index] instanceof CountedBlock ? features : indices(blocks[index].size),
    );
    let column = 0;
    const newIds = kept.map((features, index) => {
      const ids = new Int32Array(blocks[index].size).fill(UNKNOWN);
      for (let at = 0; at < features.length; at++) ids[features[at]] = column++;
      return ids;
    });
    const selected = blocks.map((block, index) => block.select(kept[index]));
    this.matrices = [];
    return {
      featurizer: new Featurizer({ ...this.parts, fields, blocks: selected, commonWords }),
      matrix: joinRows(matrices, newIds),
    };
  }

  private start(fields: FieldPlan[]): DocumentReader {
    if (fields.length === 0) throw new DataError("the document has no fields");
    const { preprocessing, settings, models } = this.parts;
    const { rareClass, minCount, functions } = this.options;
    this.blocks = planBlocks(fields, settings, models, functions);
    this.matrices = this.blocks.map(() => new SparseMatrixBuilder());
    this.rareWords = fields.map(({ length }) =>
      rareClass && length === undefined ? new RareWords(Math.max(2, minCount)) : undefined,
    );
    const texts = fields.map((_, field) => {
      // Unless they are respelled, tokens go straight into the table of words. Hashing keeps no such table.
      const words = this.blocks.find((block) => readsWords(block, field));
      const types = rareClass || settings.negation ? new StringTable() : words?.numbering.strings;
      const fixed = types && settings.hashBits === undefined ? { types, grow: true } : undefined;
      return new TextReader(preprocessing, settings, { fixed, checksum: this.checksum });
    });
    return new DocumentReader(fields, texts);
  }

  private count(reader: DocumentReader): void {
    const { blocks, matrices, rareWords } = this;
    for (let field = 0; field < reader.values.length; field++) {
      const value = reader.values[field];
      if (typeof value !== "string") this.checksum.update(encodeUtf8(value.join()));
      else {
        // Reading a text also adds it to the checksum.
        const words = reader.texts[field].view("words");
        rareWords[field]?.hold(words);
      }
    }
    for (let index = 0; index < blocks.length; index++) {
      if (this.options.rareClass && readsWords(blocks[index])) continue;
      blocks[index].count(reader, matrices[index], 0);
      matrices[index].endRow();
    }
  }

  /** Counts the word n-grams that had to wait until the rare words were known. */
  private release(held: RareWords, field: number): StringTable {
    return held.release((tokens) =>
      this.blocks.forEach((block, index) => {
        if (!readsWords(block, field)) return;
        block.countTokens(tokens, this.matrices[index], 0);
        this.matrices[index].endRow();
      }),
    );
  }
}

function readsWords(block: Block, field = block.plan.field): block is CountedBlock {
  return block.plan.field === field && (block.plan.kind === "words" || block.plan.kind === "ngrams");
}

/** A field that the first document lacked would otherwise be dropped in silence. */
function checkNoOthers(document: Document, names: readonly string[]): void {
  const other = fieldsOf(document).find(({ name }) => name !== undefined && !names.includes(name))?.name;
  if (other !== undefined) throw new DataError(`the field ${quote(other)} is not in the first example`);
}
