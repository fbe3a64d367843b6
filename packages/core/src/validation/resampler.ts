import type { Random } from "../random";

/** Drawing how often a kind comes up costs about as much as drawing this many units one by one. */
const COMMON = 24;

/**
 * Draws bootstrap samples of units that fall into kinds, where units of a kind are alike. Common
 * kinds take one binomial draw each, so a million units of four kinds cost little more than a hundred.
 */
export class Resampler {
  private readonly commonKinds: number[] = [];
  /** The kind of each unit that is of no common kind. */
  private readonly rareUnits: number[] = [];
  private readonly logFactorials: Float64Array;
  private readonly drawn: Int32Array;
  private readonly total: number;

  /** `sizes` holds the number of units of each kind. */
  constructor(
    private readonly sizes: readonly number[],
    private readonly random: Random,
  ) {
    sizes.forEach((size, kind) => {
      if (size >= COMMON) this.commonKinds.push(kind);
      else for (let unit = 0; unit < size; unit++) this.rareUnits.push(kind);
    });
    this.total = sizes.reduce((sum, size) => sum + size, 0);
    this.drawn = new Int32Array(sizes.length);
    this.logFactorials = new Float64Array(this.total + 1);
    for (let n = 2; n <= this.total; n++) this.logFactorials[n] = this.logFactorials[n - 1] + Math.log(n);
  }

  /** Roughly the number of steps that a draw takes. */
  get cost(): number {
    return this.rareUnits.length + COMMON * this.commonKinds.length;
  }

  /** How often each kind comes up among as many draws as there are units. The next call overwrites it. */
  draw(): Int32Array {
    const { drawn, sizes, rareUnits, random } = this;
    drawn.fill(0);
    let draws = this.total;
    let units = this.total;
    for (const kind of this.commonKinds) {
      drawn[kind] = this.binomial(draws, sizes[kind] / units);
      draws -= drawn[kind];
      units -= sizes[kind];
    }
    for (; draws > 0; draws--) drawn[rareUnits[random.below(units)]]++;
    return drawn;
  }

  /** Inverts the distribution from its mode outwards, in about √(npq) steps. */
  private binomial(n: number, p: number): number {
    if (p === 1) return n;
    const { logFactorials } = this;
    const odds = p / (1 - p);
    const mode = Math.floor((n + 1) * p);
    const logWays = logFactorials[n] - logFactorials[mode] - logFactorials[n - mode];
    // The probabilities of mode + step and of mode − step.
    let above = Math.exp(logWays + mode * Math.log(p) + (n - mode) * Math.log1p(-p));
    let below = above;
    let left = this.random.float() - above;
    for (let step = 1; left >= 0 && above + below > Number.EPSILON; step++) {
      above *= (odds * (n - mode - step + 1)) / (mode + step);
      if ((left -= above) < 0) return mode + step;
      below *= (mode - step + 1) / (odds * (n - mode + step));
      if ((left -= below) < 0) return mode - step;
    }
    return mode;
  }
}
