import { BLOCK_LENGTH, diverged, LimitError } from "@woodchuck/core";
import { sharedShaders, skipgramShaders as shaders } from "../../generated/shaders";
import type { NegativeSampler, SamplingJob, TrainingBlock, VectorTable } from "../negative-sampling";
import type { Gpu, Kernel } from "./gpu";
import { scheduleFor } from "./schedule";

/** 1.0 in the shaders' 8.24 fixed point. */
const ONE = 2 ** 24;

/** Healthy weights are far smaller than this. Those that wrapped around at ±128 are spread past it. */
const LARGEST_WEIGHT = 100;

/** The numbers in `Block` of shaders/skipgram/common.wgsl. */
const BLOCK_FIELDS = 3;

/** Rows start on cache lines, which memory moves whole. */
const pitchOf = ({ dim }: SamplingJob) => Math.ceil(dim / 32) * 32;

/** Skip-gram or CBOW, without `parts`, on the shaders in `shaders/skipgram`. The corpus streams through a buffer of a few blocks. */
export class WebgpuNegativeSampler implements NegativeSampler {
  private readonly schedule: ReturnType<typeof scheduleFor>;
  private readonly stretch: GPUBuffer;
  private readonly tables: Record<VectorTable, GPUBuffer>;
  private readonly blocks: GPUBuffer;
  private readonly ids: GPUBuffer;
  private readonly subsample: Kernel;
  private readonly trainTiles: Kernel;

  /** Takes over `gpu`, and closes it on `dispose`. */
  static async create(gpu: Gpu, job: SamplingJob): Promise<NegativeSampler> {
    let sampler!: WebgpuNegativeSampler;
    try {
      const limit = gpu.device.limits.maxStorageBufferBindingSize;
      if (4 * job.wordCount * pitchOf(job) > limit) {
        throw new LimitError(
          `the vectors exceed this GPU's buffers of ${limit} bytes; raise \`minCount\`, lower \`dim\`, or set \`backend\` to wasm`,
        );
      }
      await gpu.run(() => (sampler = new WebgpuNegativeSampler(gpu, job)));
      return sampler;
    } catch (error) {
      gpu.device.destroy();
      throw error;
    }
  }

  private constructor(
    private readonly gpu: Gpu,
    private readonly job: SamplingJob,
  ) {
    const { wordCount, dim, window, negatives } = job;
    this.schedule = scheduleFor(job, gpu.isSoftware);
    const count = this.schedule.blocksAtOnce;
    this.stretch = gpu.buffer(8);
    const [inputs, outputs] = [
      gpu.buffer(4 * wordCount * pitchOf(job)),
      gpu.buffer(4 * wordCount * pitchOf(job)),
    ];
    const [kept, keptCounts] = [gpu.buffer(8 * count * BLOCK_LENGTH), gpu.buffer(4 * count)];
    this.tables = { inputs, outputs };
    this.blocks = gpu.buffer(4 * count * BLOCK_FIELDS);
    this.ids = gpu.buffer(4 * count * BLOCK_LENGTH);

    const constants = {
      DIM: dim,
      PITCH: pitchOf(job),
      WINDOW: window,
      NEGATIVES: negatives,
      WORD_COUNT: wordCount,
      BLOCK_LENGTH,
    };
    const kernel = (source: string, buffers: GPUBuffer[], more = {}) =>
      gpu.kernel(sharedShaders.random + shaders.common + source, { ...constants, ...more }, buffers);
    this.subsample = kernel(shaders.subsample, [
      this.blocks,
      this.ids,
      gpu.buffer(job.types),
      kept,
      keptCounts,
    ]);
    this.trainTiles = kernel(
      shaders.walk + (job.architecture === "cbow" ? shaders.cbow : shaders.pairs),
      [this.blocks, kept, keptCounts, gpu.buffer(job.noise), inputs, outputs, this.stretch],
      this.schedule.tiling,
    );
    if (job.start) {
      gpu.write(inputs, toFixedPoint(job.start.inputs, job));
      gpu.write(outputs, toFixedPoint(job.start.outputs, job));
    } else gpu.dispatch(kernel(shaders.initialize, [inputs, outputs], { SEED: job.seed }), 1024);
  }

  async train(
    blocks: Iterable<TrainingBlock>,
    onTrained: (blockCount: number) => Promise<void>,
  ): Promise<void> {
    // One group trains while the next is read and uploaded.
    let running = Promise.resolve(0);
    for (const group of groupsOf(blocks, this.schedule.blocksAtOnce)) {
      const previous = running;
      running = this.gpu.run(() => this.launch(group)).then(() => group.length);
      // If `previous` fails, nothing else will wait for this one.
      running.catch(() => {});
      await onTrained(await previous);
    }
    await onTrained(await running);
  }

  read(table: VectorTable): Promise<Float32Array> {
    return this.gpu.read(this.tables[table], (bytes) => {
      const fixed = new Int32Array(bytes);
      const { wordCount, dim } = this.job;
      const pitch = pitchOf(this.job);
      const values = new Float32Array(wordCount * dim);
      for (let word = 0; word < wordCount; word++) {
        for (let column = 0; column < dim; column++) {
          if (Math.abs((values[word * dim + column] = fixed[word * pitch + column] / ONE)) > LARGEST_WEIGHT)
            throw diverged();
        }
      }
      return values;
    });
  }

  dispose(): Promise<void> {
    return Promise.resolve(this.gpu.device.destroy());
  }

  private launch(group: readonly TrainingBlock[]): void {
    const fields = new Uint32Array(group.length * BLOCK_FIELDS);
    group.forEach(({ ids, seed, rate }, block) => {
      fields.set([ids.length, seed], block * BLOCK_FIELDS);
      new Float32Array(fields.buffer)[block * BLOCK_FIELDS + 2] = rate;
      this.gpu.write(this.ids, ids, 4 * block * BLOCK_LENGTH);
    });
    this.gpu.write(this.blocks, fields);
    this.gpu.dispatch(this.subsample, group.length);

    const { workgroups, tilesPerStretch, tiling } = this.schedule;
    const parts = Math.floor(workgroups / group.length);
    const mostTiles = (Math.max(...group.map(({ ids }) => ids.length)) * tiling.TILES_PER_WINDOW) / parts;
    for (let first = 0; first < mostTiles; first += tilesPerStretch) {
      this.gpu.write(this.stretch, Uint32Array.of(first, tilesPerStretch));
      this.gpu.dispatch(this.trainTiles, parts, group.length);
    }
  }
}

function toFixedPoint(values: Float32Array, job: SamplingJob): Int32Array {
  const [pitch, dim] = [pitchOf(job), job.dim];
  const fixed = new Int32Array(job.wordCount * pitch);
  for (let word = 0; word < job.wordCount; word++) {
    for (let column = 0; column < dim; column++) {
      const value = values[word * dim + column];
      if (Math.abs(value) > LARGEST_WEIGHT)
        throw new LimitError(
          `the vectors hold numbers beyond ±${LARGEST_WEIGHT}, too large for the GPU kernel; set \`backend\` to wasm`,
        );
      fixed[word * pitch + column] = Math.round(value * ONE);
    }
  }
  return fixed;
}

function* groupsOf<Item>(items: Iterable<Item>, size: number): Generator<Item[]> {
  const group: Item[] = [];
  for (const item of items) if (group.push(item) === size) yield group.splice(0);
  if (group.length > 0) yield group;
}
