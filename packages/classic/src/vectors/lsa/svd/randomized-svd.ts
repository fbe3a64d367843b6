import {
  type Controls,
  ProgressMeter,
  Random,
  type Source,
  type SparseMatrix,
  TrainingError,
} from "@woodchuck/core";
import type { Workspace } from "../../../workspace/workspace";
import { PANEL, Products } from "./products";
import { ENTRY_BYTES, type StoredRows, storeRows } from "./sparse-storage";

export interface SvdJob {
  /** The matrix A, in consecutive blocks of rows. */
  readonly blocks: Source<SparseMatrix>;
  readonly rowCount: number;
  readonly columnCount: number;
  readonly rank: number;
  readonly iterations: number;
  readonly seed: number;
}

export interface TruncatedSvd {
  /** Largest first. They are fewer than were asked for if the matrix has no more. */
  readonly singularValues: number[];
  /** U: for each row of A, a number for each singular value. */
  readonly leftVectors: Float32Array;
}

/** Spare directions, without which the last singular values would converge slowly. */
const oversampled = (rank: number) => rank + Math.max(10, Math.ceil(rank / 8));
/** Single precision cannot tell a singular value under this share of the largest from zero. */
const NEGLIGIBLE = 1e-3;
/** Fewer multiply-adds than this are done before a thread has started. */
const WORK_PER_THREAD = 5e8;

/** The largest singular values of a sparse matrix, and their left vectors. */
export async function randomizedSvd(
  job: SvdJob,
  workspace: Pick<Workspace, "cores" | "startWorker">,
  controls: Controls,
): Promise<TruncatedSvd> {
  const columns = Math.min(oversampled(job.rank), job.rowCount, job.columnCount);
  const products = new Products(job.rowCount, columns, workspace.cores > 1);
  const { arena, width } = products;
  const stored = await storeRows(job.blocks, job.rowCount, arena);
  if (stored.entryCount === 0) return { singularValues: [], leftVectors: new Float32Array(0) };
  const work = 2 * (job.iterations + 1) * width * (stored.entryCount + job.rowCount * width);
  const threads = Math.min(workspace.cores, Math.ceil(work / WORK_PER_THREAD));
  try {
    const setup = threads > 1 && products.open(threads);
    for (let thread = 1; thread < threads; thread++) workspace.startWorker?.("#svd-worker", setup, controls);
    // With the transpose stored too, both products only gather, and threads never write to the same row.
    const transposed = products.transpose(
      stored,
      job.columnCount,
      arena.allocate(ENTRY_BYTES * stored.entryCount),
    );
    const matrix = products.transpose(transposed, job.rowCount, stored.entries);
    return await iterate(matrix, transposed, job, products, controls);
  } finally {
    products.close();
  }
}

/**
 * Randomised subspace iteration (Halko, Martinsson and Tropp 2011). Multiplying by AAᵀ again and again turns a
 * random basis Q towards the leading left singular vectors. Then QᵀAAᵀQ = WΣ²Wᵀ is small, and U = QW.
 * Taking half the least eigenvalue in reach from AAᵀ widens the gaps between the others, which saves rounds.
 */
async function iterate(
  matrix: StoredRows,
  transposed: StoredRows,
  { rowCount, columnCount, rank, iterations, seed }: SvdJob,
  products: Products,
  controls: Controls,
): Promise<TruncatedSvd> {
  const { arena, panels } = products;
  const between = products.newPanel(columnCount);
  let [basis, image] = [products.newTall(), products.newTall()];
  const random = new Random(seed);
  arena.fillRows(basis, rowCount * panels, PANEL, 4 * PANEL, () => random.float() - 0.5);

  const meter = new ProgressMeter(controls, "factorising", "products", (iterations + 1) * panels);
  /** image = AAᵀ × basis. A panel at a time, the product between them stays small however many documents there are. */
  async function multiply(): Promise<void> {
    for (let panel = 0; panel < panels; panel++) {
      products.sparseProduct(transposed, products.panelOf(basis, panel), between);
      products.sparseProduct(matrix, between, products.panelOf(image, panel));
      if (meter.advance(1)) await meter.pause();
    }
  }

  // Only those who train should wait for the matrix library to load.
  const { eigenpairs, orthonormalizer } = await import("./small-matrices");
  /** basis = the columns of image, made orthonormal. It gives about the least singular value of image. */
  function orthonormalize(): number {
    const found = orthonormalizer(products.innerProducts(image, image));
    if (!found) throw new TrainingError("the matrix has values too large to factorise");
    products.denseProduct(image, found.factor, basis, { triangular: true });
    return found.leastStretch;
  }

  let shift = 0;
  for (let iteration = 1; iteration <= iterations; iteration++) {
    await multiply();
    if (shift > 0) products.subtract(image, shift, basis);
    const leastStretch = orthonormalize();
    // The first basis was not orthonormal, so its stretch says nothing.
    if (iteration > 1) shift = Math.max(shift, (shift + leastStretch) / 2);
  }
  // On the way the columns need only stay apart, but the last basis must be exact.
  for (let pass = 0, isExact = false; pass < 2 && !isExact; pass++) {
    [basis, image] = [image, basis];
    isExact = orthonormalize() > 0.9;
  }
  await multiply();
  const small = eigenpairs(products.innerProducts(basis, image));
  const values = small.values.map((square) => Math.sqrt(square));
  const singularValues = values.slice(0, rank).filter((value) => value > NEGLIGIBLE * values[0]);
  products.denseProduct(basis, small.vectors, image);
  meter.report();
  return { singularValues, leftVectors: products.download(image, singularValues.length) };
}
