import { platform } from "#platform";
import { Arena, CACHE_LINE, kernelBytes, MAX_PAGES, roundUp, runTasks, VECTOR_BYTES } from "@woodchuck/core";
import { gloveKernel, gloveKernelRelaxed } from "../generated/kernels";
import { initialWeight } from "../ops/negative-sampling";
import { hasRelaxedSimd } from "../ops/wasm/kernel-bytes";
import { FIRST_SQUARES, type GloveFitter, type GloveJob, MOST_PAIRS_IN_BLOCK, PAIR_LENGTH } from "./fitter";
import { type GlovePool, gloveRunner, type GloveTask } from "./kernel";

/** GloVe on the SIMD kernel in `assembly/glove`, with `threads` threads over one memory. */
export async function createWasmGloveFitter(job: GloveJob, threads: number): Promise<GloveFitter> {
  const { wordCount, dim, xMax, alpha } = job;
  const module = await WebAssembly.compile(kernelBytes(hasRelaxedSimd() ? gloveKernelRelaxed : gloveKernel));
  const memory = new WebAssembly.Memory({ initial: 1, maximum: MAX_PAGES, shared: true });
  const arena = new Arena(memory, "raise `minCount`, or lower `vocabSize` or `dim`");

  // A row is a vector, its bias and its sum of squares. Rows start on cache lines, so threads never share one.
  const rows = wordCount + job.contextCount;
  const vectorBytes = roundUp(4 * dim, VECTOR_BYTES);
  const pitch = roundUp(vectorBytes + 8, CACHE_LINE);
  // The biases are read as a table that starts within the first row, and so ends past the last.
  const words = arena.allocate((rows + 1) * pitch);
  const tables = [words, words + wordCount * pitch, pitch, vectorBytes];
  arena.fillRows(words, rows, dim, pitch, (index) => initialWeight(job, index));
  arena.fillRows(words + vectorBytes + 4, rows, 1, pitch, () => FIRST_SQUARES);
  // `runTasks` keeps up to two blocks a thread under way.
  const freeSlots = Array.from({ length: 2 * threads }, () =>
    arena.allocate(4 * PAIR_LENGTH * MOST_PAIRS_IN_BLOCK),
  );
  const pool = (threads > 1 && (await platform.startGloveWorkers?.(threads))) || onThisThread();

  function* tasksOf(blocks: Iterable<Int32Array>, rate: number): Generator<GloveTask> {
    for (const block of blocks) {
      const [slot] = freeSlots.splice(-1);
      new Int32Array(memory.buffer, slot, block.length).set(block);
      yield {
        module,
        memory,
        tables,
        pairs: [slot, block.length / PAIR_LENGTH, rate, Math.log(xMax), alpha],
      };
    }
  }
  return {
    train: (blocks, rate, onTrained) =>
      runTasks(pool, tasksOf(blocks, rate), (loss, { pairs: [slot, count] }) => {
        freeSlots.push(slot);
        return onTrained(count, loss);
      }),
    read: () =>
      Promise.resolve({
        vectors: arena.downloadRows(words, rows, dim, pitch),
        biases: arena.downloadRows(words + vectorBytes, rows, 1, pitch),
      }),
    dispose: () => pool.close(),
  };
}

function onThisThread(): GlovePool {
  const run = gloveRunner();
  return { threads: 1, run: (task) => Promise.resolve(run(task)), close: () => Promise.resolve() };
}
