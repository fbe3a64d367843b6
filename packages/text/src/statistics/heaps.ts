/** The size of the vocabulary after some number of tokens. */
export interface GrowthPoint {
  readonly tokens: number;
  readonly types: number;
}

/** Heaps' law: types = k · tokens^beta. */
export interface HeapsFit {
  readonly k: number;
  readonly beta: number;
  /** The share of the variance in log types that the law explains. */
  readonly r2: number;
}

/** Least squares on log types = log k + beta · log tokens. Fewer than three points give no fit. */
export function fitHeaps(points: readonly GrowthPoint[]): HeapsFit | undefined {
  if (points.length < 3) return undefined;
  const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;
  const covariance = (a: number[], b: number[]) => {
    const [meanA, meanB] = [mean(a), mean(b)];
    return mean(a.map((value, index) => (value - meanA) * (b[index] - meanB)));
  };
  const x = points.map(({ tokens }) => Math.log(tokens));
  const y = points.map(({ types }) => Math.log(types));
  // A vocabulary that never grows is fitted exactly, though it has no variance to explain.
  if (y.every((value) => value === y[0])) return { k: points[0].types, beta: 0, r2: 1 };
  const beta = covariance(x, y) / covariance(x, x);
  return { k: Math.exp(mean(y) - beta * mean(x)), beta, r2: (beta * covariance(x, y)) / covariance(y, y) };
}
