import { type Controls, ProgressMeter, Random, type Source, type SparseMatrix, TrainingError } from "@woodchuck/core";
import { CholeskyDecomposition, EigenvalueDecomposition, inverse } from "ml-matrix";
import type { Workspace } from "../../../workspace/workspace";
import { PANEL, Products, type Tall } from "./products";
import { storeRows, transpose } from "./sparse-storage";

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

/**
 * Randomised subspace iteration (Halko, Martinsson and Tropp 2011). Multiplying by AAᵀ again and again turns a
 * random basis Q towards the leading left singular vectors. Then QᵀAAᵀQ = WΣ²Wᵀ is small, and U = QW.
 */
export async function randomizedSvd(
  { blocks, rowCount, columnCount, rank, iterations, seed }: SvdJob,
  workspace: Pick<Workspace, "cores" | "startWorker">,
  controls: Controls,
): Promise<TruncatedSvd> {
  const products = new Products(rowCount, Math.min(oversampled(rank), rowCount, columnCount), workspace.cores > 1);
  const { arena, panels, width } = products;
  const matrix = await storeRows(blocks, rowCount, arena);
  if (matrix.entryCount === 0) return { singularValues: [], leftVectors: new Float32Array(0) };
  const transposed = transpose(matrix, columnCount, arena);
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

  try {
    const work = 2 * (iterations + 1) * width * (matrix.entryCount + rowCount * width);
    const threads = Math.min(workspace.cores, Math.ceil(work / WORK_PER_THREAD));
    const setup = threads > 1 && products.open(threads);
    for (let thread = 1; thread < threads; thread++) workspace.startWorker?.("#svd-worker", setup, controls);

    for (let iteration = 1; iteration <= iterations; iteration++) {
      await multiply();
      let isOrthonormal = orthonormalize(image, basis, products);
      // On the way the columns need only stay apart, but the last basis must be exact.
      for (let pass = 0; iteration === iterations && !isOrthonormal && pass < 2; pass++) {
        [basis, image] = [image, basis];
        isOrthonormal = orthonormalize(image, basis, products);
      }
    }
    await multiply();
    const small = new EigenvalueDecomposition(products.innerProducts(basis, image), { assumeSymmetric: true });
    // The eigenvalues come in ascending order.
    const values = small.realEigenvalues.toReversed().map((square) => Math.sqrt(square));
    const singularValues = values.slice(0, rank).filter((value) => value > NEGLIGIBLE * values[0]);
    products.denseProduct(basis, small.eigenvectorMatrix.flipRows(), image);
    meter.report();
    return { singularValues, leftVectors: products.download(image, singularValues.length) };
  } finally {
    products.close();
  }
}

/**
 * Cholesky QR: if YᵀY = RᵀR, then YR⁻¹ has orthonormal columns. A slightly raised diagonal lets it
 * pass over dependent columns. Returns whether they were far enough apart for one pass to be exact.
 */
function orthonormalize(tall: Tall, result: Tall, products: Products): boolean {
  const gram = products.innerProducts(tall, tall);
  const squares = gram.diag();
  for (let raise = 1e-6; raise < 1; raise *= 10) {
    squares.forEach((square, at) => gram.set(at, at, square * (1 + raise) || 1));
    const cholesky = new CholeskyDecomposition(gram);
    if (!cholesky.isPositiveDefinite()) continue;
    const lower = cholesky.lowerTriangularMatrix;
    products.denseProduct(tall, inverse(lower.transpose()), result, { triangular: true });
    return squares.every((square, at) => lower.get(at, at) ** 2 > 0.5 * square);
  }
  throw new TrainingError("the matrix has values too large to factorise");
}
