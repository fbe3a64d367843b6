import { CholeskyDecomposition, EigenvalueDecomposition, inverse, Matrix } from "ml-matrix";

/** The eigenvalues of a symmetric matrix, from the largest, and a column of `vectors` for each. */
export function eigenpairs(symmetric: number[][]): { values: number[]; vectors: Matrix } {
  const ascending = new EigenvalueDecomposition(symmetric, { assumeSymmetric: true });
  return { values: ascending.realEigenvalues.toReversed(), vectors: ascending.eigenvectorMatrix.flipRows() };
}

/**
 * Cholesky QR: if YᵀY = RᵀR, then YR⁻¹ has orthonormal columns. This gives R⁻¹ from YᵀY. A slightly raised
 * diagonal lets it pass over dependent columns. `leastStretch` is about the least singular value of Y.
 */
export function orthonormalizer(products: number[][]): { factor: Matrix; leastStretch: number } | undefined {
  const gram = new Matrix(products);
  const squares = gram.diag();
  for (let raise = 1e-6; raise < 1; raise *= 10) {
    squares.forEach((square, at) => gram.set(at, at, square * (1 + raise) || 1));
    const cholesky = new CholeskyDecomposition(gram);
    if (!cholesky.isPositiveDefinite()) continue;
    const factor = inverse(cholesky.lowerTriangularMatrix.transpose());
    return { factor, leastStretch: 1 / greatestStretch(factor) };
  }
  return undefined;
}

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

  let shift = 0;
  for (let iteration = 1; iteration <= iterations; iteration++) {
    await multiply();
    if (shift > 0) products.subtract(image, shift, basis);
    const { leastStretch } = orthonormalize(image, basis, products);
    // The first basis was not orthonormal, so its stretch says nothing.
    if (iteration > 1) shift = Math.max(shift, (shift + leastStretch) / 2);
  }
  // On the way the columns need only stay apart, but the last basis must be exact.
  for (let pass = 0, isExact = false; pass < 2 && !isExact; pass++) {
    [basis, image] = [image, basis];
    isExact = orthonormalize(image, basis, products).leastStretch > 0.9;
  }
  await multiply();
  const small = new EigenvalueDecomposition(products.innerProducts(basis, image), { assumeSymmetric: true });
  // The eigenvalues come in ascending order.
  const values = small.realEigenvalues.toReversed().map((square) => Math.sqrt(square));
  const singularValues = values.slice(0, rank).filter((value) => value > NEGLIGIBLE * values[0]);
  products.denseProduct(basis, small.eigenvectorMatrix.flipRows(), image);
  meter.report();
  return { singularValues, leftVectors: products.download(image, singularValues.length) };
}

/**
 * Cholesky QR: if YᵀY = RᵀR, then YR⁻¹ has orthonormal columns. A slightly raised diagonal lets it
 * pass over dependent columns. `leastStretch` is about the least singular value of Y.
 */
function orthonormalize(tall: Tall, result: Tall, products: Products): { leastStretch: number } {
  const gram = products.innerProducts(tall, tall);
  const squares = gram.diag();
  for (let raise = 1e-6; raise < 1; raise *= 10) {
    squares.forEach((square, at) => gram.set(at, at, square * (1 + raise) || 1));
    const cholesky = new CholeskyDecomposition(gram);
    if (!cholesky.isPositiveDefinite()) continue;
    const factor = inverse(cholesky.lowerTriangularMatrix.transpose());
    products.denseProduct(tall, factor, result, { triangular: true });
    return { leastStretch: 1 / greatestStretch(factor) };
  }
  throw new TrainingError("the matrix has values too large to factorise");
}

/** The largest singular value, to a few per cent, by the power method. */
function greatestStretch(matrix: Matrix): number {
  const transposed = matrix.transpose();
  let vector = Matrix.ones(1, matrix.rows);
  for (let round = 0; round < 12; round++) vector = vector.div(vector.norm()).mmul(matrix).mmul(transposed);
  return Math.sqrt(vector.norm());
}
