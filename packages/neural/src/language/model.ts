import { LanguageVocabulary } from "@woodchuck/classic";
import {
  type LanguageModel,
  OptionError,
  type Provenance,
  savedArray,
  type SavedModel,
  type Step,
} from "@woodchuck/core";
import { WasmTensorOps } from "../ops/wasm/tensor-ops";
import { type Architecture, OUTPUT_BIAS, parameterCount } from "./architecture";
import type { Matrices } from "./layers";
import { Network, writeAll } from "./network";
import { openingWindow, scoringBatches, streamBounds } from "./scoring-text";

export interface NeuralState {
  /** The latest tokens, which the next prediction embeds. */
  readonly recent: Int32Array;
  /** What the recurrent layers hold of the tokens before the last. */
  readonly memory: Readonly<Record<string, Float32Array>>;
}

/** What follows a state. */
interface Prediction {
  readonly state: NeuralState;
  readonly logits: Float32Array;
  /** ln Σ exp(logit) */
  readonly logSum: number;
  readonly memory: NeuralState["memory"];
}

/** A trained `rnnlm` or `fflm`. It runs on the WebAssembly kernels, whichever backend trained it. */
export class NeuralLanguageModel implements LanguageModel<NeuralState> {
  readonly family = "language-model";
  readonly normalized = true;
  readonly remembersSentences = true;
  readonly provenance: Provenance;
  readonly vocabulary: LanguageVocabulary;
  readonly parameterCount: number;
  private readonly architecture: Architecture;
  /** Made at first use, as a model that is only saved or inspected needs none. */
  private running: { ops: WasmTensorOps; network: Network } | undefined;
  /** By the number of streams. */
  private readonly memories = new Map<number, Matrices>();
  /** A sampler asks for a state's distribution, and then advances from it. */
  private latest: Prediction | undefined;
  /** The states that it has given out. Another model's may have the same shape. */
  private readonly states = new WeakSet<NeuralState>();

  constructor(
    private readonly saved: SavedModel,
    architectureOf: (shape: object, words: number) => Architecture,
  ) {
    this.provenance = saved.provenance;
    this.vocabulary = LanguageVocabulary.fromSaved(saved);
    this.architecture = architectureOf(saved.settings.shape ?? {}, this.vocabulary.size);
    this.parameterCount = parameterCount(this.architecture);
    for (const { name, rows, columns } of this.architecture.parameters)
      savedArray(saved, name, Float32Array, rows * columns);
  }

  toSaved(): SavedModel {
    return this.saved;
  }

  start(): NeuralState {
    const { window, hidden } = this.architecture;
    const zeros = hidden.memory.map(({ name, columns }) => [name, new Float32Array(columns)] as const);
    return this.stateOf(openingWindow(window, this.vocabulary), Object.fromEntries(zeros));
  }

  advance(state: NeuralState, id: number): Step<NeuralState> {
    this.checkId(id);
    const { logits, logSum, memory } = this.predict(state);
    return {
      log10Probability: (logits[id] - logSum) * Math.LOG10E,
      state: this.stateOf(Int32Array.of(...state.recent.subarray(1), id), memory),
    };
  }

  distribution(state: NeuralState): Float64Array {
    const { logits, logSum } = this.predict(state);
    const probabilities = new Float64Array(logits.length);
    for (let id = 0; id < logits.length; id++) probabilities[id] = Math.exp(logits[id] - logSum);
    return probabilities;
  }

  scoreIds(ids: Int32Array, after?: NeuralState): { log10Probabilities: Float32Array; state: NeuralState } {
    for (const id of ids) this.checkId(id);
    const { vocabulary } = this;
    const { ops, network } = this.run();
    const from = after ?? this.start();
    this.checkState(from);
    const bounds = after ? [0, ids.length] : streamBounds(ids, vocabulary);
    const memory = this.memoryFor(bounds.length - 1);
    if (after) writeAll(ops, memory, after.memory);
    const log10Probabilities = new Float32Array(ids.length);
    const layout = { before: from.recent, bounds, alone: !after };
    for (const { batch, scatter } of scoringBatches(ids, layout, vocabulary)) {
      ops.tidy(() =>
        scatter(ops.readSync(network.logProbabilities(batch, memory)), log10Probabilities, Math.LOG10E),
      );
    }
    if (!after) return { log10Probabilities, state: from };
    const { window } = this.architecture;
    const recent = Int32Array.of(...from.recent, ...ids.slice(-window)).slice(-window);
    return { log10Probabilities, state: this.stateOf(recent, this.read(memory)) };
  }

  private predict(state: NeuralState): Prediction {
    this.checkState(state);
    if (this.latest?.state === state) return this.latest;
    const { ops, network } = this.run();
    const memory = this.memoryFor(1);
    writeAll(ops, memory, state.memory);
    const logits = savedArray(this.saved, OUTPUT_BIAS, Float32Array).slice();
    ops.tidy(() => {
      const { output } = network.forward(network.lookUp(state.recent), { memory, resets: Int32Array.of(0) });
      const products = ops.readSync(ops.product(output, network.outputLayer.table, { transpose: "b" }));
      for (let id = 0; id < logits.length; id++) logits[id] += products[id];
    });
    logits[this.vocabulary.startId] = -Infinity;
    return (this.latest = { state, logits, logSum: logSumExp(logits), memory: this.read(memory) });
  }

  private run(): { ops: WasmTensorOps; network: Network } {
    if (this.running) return this.running;
    const ops = WasmTensorOps.createSync();
    return (this.running = { ops, network: new Network(ops, this.architecture, this.saved.arrays) });
  }

  private memoryFor(streams: number): Matrices {
    const memory = this.memories.get(streams) ?? this.run().network.createMemory(streams);
    this.memories.set(streams, memory);
    return memory;
  }

  private read(memory: Matrices): NeuralState["memory"] {
    const { ops } = this.run();
    return Object.fromEntries(Object.entries(memory).map(([name, matrix]) => [name, ops.readSync(matrix)]));
  }

  private stateOf(recent: Int32Array, memory: NeuralState["memory"]): NeuralState {
    const state = { recent, memory };
    this.states.add(state);
    return state;
  }

  private checkState(state: NeuralState): void {
    if (!this.states.has(state))
      throw new OptionError("a state must come from this model's start(), advance() or scoreIds()");
  }

  /** The kernels would read outside the table; the vocabulary has the error for it. */
  private checkId(id: number): void {
    if (id >>> 0 !== id || id >= this.vocabulary.size) this.vocabulary.tokenAt(id);
  }
}

function logSumExp(logits: Float32Array): number {
  let [largest, sum] = [-Infinity, 0];
  for (let id = 0; id < logits.length; id++) if (logits[id] > largest) largest = logits[id];
  for (let id = 0; id < logits.length; id++) sum += Math.exp(logits[id] - largest);
  return largest + Math.log(sum);
}
