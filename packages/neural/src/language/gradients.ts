import { indices, type Random } from "@woodchuck/core";
import type { Matrix, SparseBatch } from "../ops/tensor-ops";
import { EMBEDDINGS, OUTPUT_BIAS } from "./architecture";
import type { Batch } from "./batch";
import type { Matrices } from "./layers";
import type { Network } from "./network";
import { RowNumbering, selection } from "./row-numbering";
import type { WordSampler } from "./word-sampler";

export interface Gradients {
  readonly gradients: Matrices;
  /** For a table whose gradient has only some of its rows, which those are. */
  readonly tableRows: Readonly<Record<string, Int32Array | undefined>>;
}

/** A batch's tokens, numbered by the table rows that the step uses. */
interface NumberedBatch {
  readonly inputs: SparseBatch;
  readonly targets: Int32Array;
  /** The words that compete in the softmax, unless all do. */
  readonly candidates?: { readonly words: SparseBatch; readonly offsets: Float32Array };
}

/** Backpropagates the mean cross-entropy of a batch: through a sampled softmax, or without a sampler a full one. */
export class Backpropagation {
  /** The summed loss of the batches so far. */
  readonly total: Matrix;
  private readonly tied: boolean;
  private readonly numbering: RowNumbering;
  private readonly allWords: Int32Array;

  constructor(
    private readonly network: Network,
    private readonly dropoutRate: number,
    private readonly sampler?: WordSampler,
  ) {
    const words = network.outputLayer.table.rows;
    this.total = network.ops.parameter(1, 1);
    this.tied = network.architecture.outputTable === EMBEDDINGS;
    this.numbering = new RowNumbering(words);
    this.allWords = indices(words);
  }

  gradientsOf(batch: Batch, memory: Matrices, random: Random): Gradients {
    const { network, total } = this;
    const { ops, outputLayer, architecture } = network;
    const { inputs, targets, candidates } = this.number(batch, random);
    const dropout = { rate: this.dropoutRate, nextSeed: () => random.uint32() };
    const { output, backward } = network.forward(inputs, { memory, resets: batch.resets, dropout });

    const competing = (table: Matrix) => (candidates ? ops.sparseProduct(candidates.words, table) : table);
    const layer = { table: competing(outputLayer.table), bias: competing(outputLayer.bias) };
    const options = { total, scale: 1 / targets.length, offsets: candidates?.offsets };
    const fromLoss = ops.outputLoss(output, layer, targets, options);

    const gradients = { [architecture.outputTable]: fromLoss.table, [OUTPUT_BIAS]: fromLoss.bias };
    const fromInputs = backward(fromLoss.hidden, gradients);
    gradients[EMBEDDINGS] = this.tied ? ops.add(fromInputs, fromLoss.table) : fromInputs;
    const outputRows = candidates?.words.tableRows;
    const tableRows = {
      [EMBEDDINGS]: inputs.tableRows,
      [architecture.outputTable]: outputRows,
      [OUTPUT_BIAS]: outputRows,
    };
    return { gradients, tableRows };
  }

  /** A tied table has one numbering for its two uses, so that their gradients can be added. */
  private number(batch: Batch, random: Random): NumberedBatch {
    const { network, numbering, sampler, tied } = this;
    if (!sampler) {
      const inputs = tied ? selection(batch.inputs, this.allWords) : network.lookUp(batch.inputs);
      return { inputs, targets: batch.targets };
    }
    numbering.clear();
    const targets = numbering.addAll(batch.targets);
    const tiedInputs = tied && numbering.addAll(batch.inputs);
    // The batch's own words are there for certain, so they stand only for themselves and get no offset.
    const certain = numbering.size;
    numbering.addAll(sampler.draw(random.float()));
    const words = numbering.tableRows();
    const offsets = new Float32Array(words.length);
    for (let at = certain; at < words.length; at++) offsets[at] = sampler.offsets[words[at]];
    return {
      inputs: tiedInputs ? selection(tiedInputs, words) : network.lookUp(batch.inputs),
      targets,
      candidates: { words: selection(this.allWords.subarray(0, words.length), words), offsets },
    };
  }
}
