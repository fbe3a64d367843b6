import type { Objective } from "../lbfgs/lbfgs";
import { type Vector, VectorSpace } from "../lbfgs/vector-space";
import { CorpusPass, type Examples, type PassTables } from "./corpus-pass";
import { transpose } from "./feature-maps";
import { LinearMap } from "./linear-map";
import type { Parameters } from "./parameters";
import type { Workshop } from "./workshop";

/** Transitions count as no larger than this, so that their exponentials stay well within a float. */
const LARGEST_TRANSITION = 20;
/** Added to each second derivative, which is near 0 where the model is sure, and would there allow a wild step. */
const LEAST_CURVATURE = 1;

export interface Problem {
  readonly parameters: Parameters;
  readonly mayFollow: Uint8Array;
  readonly training: Examples;
  readonly heldOut?: Examples;
  readonly l2: number;
  /** A tag with less than this share of a word's forward weight is passed over, unless it is the right one. */
  readonly negligible: number;
}

/**
 * What a CRF minimises: Σ [log Z(x) − score(x, y)] + l2 ‖w‖², over the training sentences x with tags y. Its slope
 * along a weight is the expected count of that feature and tag, less the observed count, plus 2 l2 w.
 */
export class Likelihood implements Objective {
  readonly space: VectorSpace;
  readonly point: Vector;
  readonly gradient: Vector;
  readonly stepSizes: Vector;
  private readonly tables: PassTables;
  private readonly factors: Float32Array;
  private readonly observed: Float64Array;
  private readonly expected: Float64Array;
  private readonly pass: CorpusPass;
  private readonly heldOutPass?: CorpusPass;
  private readonly bundleRows: number;
  private readonly toBundles: LinearMap;
  private readonly toParameters: LinearMap;
  private loss = 0;

  constructor(
    private readonly workshop: Workshop,
    private readonly problem: Problem,
  ) {
    const { parameters, training, heldOut = training } = problem;
    const { stride, tagCount, rowCount } = parameters;
    const { arena, team } = workshop;
    const pitch = 4 * stride;
    this.space = new VectorSpace(arena, team, rowCount * stride);
    const firstBundleRow = Math.ceil(this.space.length / stride);
    const firstTokenRow =
      firstBundleRow + Math.max(training.features.bundleCount, heldOut.features.bundleCount);
    const tokenCount = Math.max(training.corpus.tags.length, heldOut.corpus.tags.length);
    this.point = arena.allocate(firstTokenRow * pitch);
    this.gradient = arena.allocate((firstTokenRow + tokenCount) * pitch);
    this.stepSizes = this.space.create();
    this.bundleRows = this.gradient + firstBundleRow * pitch;
    this.factors = workshop.floats((tagCount + 1) * stride);
    this.tables = {
      point: this.point,
      tokenRows: this.gradient + firstTokenRow * pitch,
      factors: this.factors.byteOffset,
    };
    this.observed = countTransitions(training, parameters);
    this.expected = new Float64Array(this.factors.length);

    this.pass = new CorpusPass(workshop, parameters, training, firstBundleRow);
    this.heldOutPass = problem.heldOut && new CorpusPass(workshop, parameters, heldOut, firstBundleRow);
    const maps = [
      { entries: this.pass.bundles.entries, firstRow: firstBundleRow },
      { entries: this.pass.tokens.entries, firstRow: firstTokenRow },
    ];
    const { rowStarts, rows, cells } = transpose(workshop, maps, firstTokenRow, stride);
    this.toBundles = new LinearMap(
      workshop,
      { rowStarts: rowStarts.subarray(firstBundleRow), rows, cells: cells.subarray(0, 0) },
      stride,
    );
    this.toParameters = new LinearMap(
      workshop,
      { rowStarts: rowStarts.subarray(0, rowCount + 1), rows, cells },
      stride,
    );
  }

  evaluate(): number {
    const { space, point, gradient, factors, observed, expected } = this;
    const { l2 } = this.problem;
    this.exponentiateTransitions();
    let loss = this.pass.run(this.tables, this.problem.negligible);
    this.sumTokensInto(gradient);
    expected.fill(0);
    for (const sums of this.pass.pairSums)
      for (let cell = 0; cell < sums.length; cell++) expected[cell] += sums[cell];
    const slopes = space.view(gradient);
    for (let cell = 0; cell < expected.length; cell++) {
      expected[cell] *= factors[cell];
      slopes[cell] = expected[cell] - observed[cell];
      if (observed[cell] > 0) loss -= observed[cell] * Math.log(factors[cell]);
    }
    this.loss = loss;
    space.combine(gradient, 1, gradient, 2 * l2, point);
    return loss + l2 * space.dot(point, point);
  }

  /**
   * Sets `stepSizes` from the last evaluation. The second derivative along a weight is about Σ p (1 − p) over its
   * tokens, which differs a thousandfold between common and rare features; L-BFGS would be slow to learn that.
   */
  measureCurvature(): void {
    const { space, stepSizes, expected, observed } = this;
    const { team } = this.workshop;
    const { parameters, training, l2 } = this.problem;
    const { stride } = parameters;
    const tokenCount = training.corpus.tags.length;
    team.run("toVariances", tokenCount, team.tasksFor(4 * tokenCount * stride), [
      this.tables.tokenRows,
      4 * stride,
    ]);
    this.sumTokensInto(stepSizes);
    const curvatures = space.view(stepSizes);
    // The transitions have no rows of their own, so the mean loss stands in for 1 − p.
    const doubt = Math.min(1, this.loss / tokenCount);
    for (let cell = 0; cell < expected.length; cell++)
      curvatures[cell] = (doubt * (expected[cell] + observed[cell])) / 2;
    space.run("precondition", stepSizes, 2 * l2 + LEAST_CURVATURE);
  }

  /**
   * The share of held-out tokens whose likeliest tag is wrong. Their likelihood would be a worse guide: it falls as
   * the model grows sure of itself, while its tags still improve.
   */
  heldOutErrorRate(): number {
    const { stride, tagCount } = this.problem.parameters;
    const tags = this.problem.heldOut?.corpus.tags ?? new Int32Array(0);
    this.exponentiateTransitions();
    this.heldOutPass?.run(this.tables, this.problem.negligible);
    const residuals = this.workshop.arena.floats(this.tables.tokenRows, tags.length * stride);
    const isWrong = (tag: number, token: number) => {
      const row = token * stride;
      for (let rival = 0; rival < tagCount; rival++)
        if (residuals[row + rival] > 1 + residuals[row + tag]) return true;
      return false;
    };
    return tags.filter((tag, token) => tag < 0 || isWrong(tag, token)).length / tags.length;
  }

  private exponentiateTransitions(): void {
    const { parameters, mayFollow } = this.problem;
    const { tagCount, stride } = parameters;
    const scores = this.space.view(this.point);
    for (let last = 0, pair = 0; last <= tagCount; last++)
      for (let cell = last * stride; cell <= last * stride + tagCount; cell++)
        this.factors[cell] =
          mayFollow[pair++] *
          Math.exp(Math.max(-LARGEST_TRANSITION, Math.min(LARGEST_TRANSITION, scores[cell])));
  }

  /** Gives each weight the sum of its tag's cell in the rows of the tokens that have its feature. */
  private sumTokensInto(target: Vector): void {
    const table = this.gradient;
    this.toBundles.apply(this.bundleRows, table, table);
    this.toParameters.apply(target, table, table);
  }
}

function countTransitions(
  { corpus: { starts, tags } }: Examples,
  { tagCount, stride }: Parameters,
): Float64Array {
  const counts = new Float64Array((tagCount + 1) * stride);
  for (let sentence = 0; sentence + 1 < starts.length; sentence++) {
    let last = tagCount;
    for (let token = starts[sentence]; token < starts[sentence + 1]; last = tags[token++])
      counts[last * stride + tags[token]]++;
    counts[last * stride + tagCount]++;
  }
  return counts;
}
