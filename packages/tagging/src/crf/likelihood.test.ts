import { Random } from "@woodchuck/core";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import type { CorpusFeatures } from "../features/corpus-features";
import { ForwardBackward } from "../lattice/forward-backward";
import { Lattice } from "../lattice/lattice";
import { Transitions } from "../lattice/transitions";
import { layOutWeights } from "../linear/weight-layout";
import { Likelihood } from "./likelihood";
import { Parameters } from "./parameters";
import { Workshop } from "./workshop";

const L2 = 0.25;
const workshop = new Workshop();

/** Random sentences and weights. Features 0 and 1 have a weight for every tag, and 2 to 5 for the tags seen. */
function randomProblem(seed: number, tagCount: number, lengths: number[], negligible = 0) {
  const random = new Random(seed);
  const starts = Int32Array.from([0, ...lengths], (_, at) => lengths.slice(0, at).reduce((a, b) => a + b, 0));
  const draw = (length: number, bound: number) => Int32Array.from({ length }, () => random.below(bound));
  const tags = draw(starts[lengths.length], tagCount);
  const features: CorpusFeatures = {
    featureCount: 6,
    counts: Int32Array.of(9, 9, 1, 1, 1, 1),
    bundleCount: 3,
    bundleStarts: Int32Array.of(0, 2, 2, 5),
    bundleFeatures: Int32Array.of(0, 2, 0, 3, 4),
    bundlesPerToken: 2,
    tokenBundles: draw(2 * tags.length, 3),
    joinsPerToken: 1,
    tokenJoins: draw(tags.length, 3).map((choice) => [-1, 1, 5][choice]),
  };
  const side = tagCount + 1;
  const sentences = lengths.map((_, at) => ({
    first: starts[at],
    gold: [...tags.subarray(starts[at], starts[at + 1])],
  }));
  const pairsOf = (path: number[]) =>
    [...path, tagCount].map((tag, at) => (path[at - 1] ?? tagCount) * side + tag);
  const mayFollow = Uint8Array.from(draw(side * side, 4), (choice) => Math.min(choice, 1));
  for (const { gold } of sentences) for (const pair of pairsOf(gold)) mayFollow[pair] = 1;

  const layout = layOutWeights(features, tags, tagCount, 9);
  const parameters = new Parameters(layout);
  const training = { corpus: { starts, tags }, features };
  const likelihood = new Likelihood(workshop, {
    parameters,
    mayFollow,
    training,
    heldOut: training,
    l2: L2,
    negligible,
  });
  const point = likelihood.space.view(likelihood.point);
  const places = parameters.unpack(point.map((_, place) => place));
  for (const place of [...places.weights, ...places.transitions]) point[place] = 3 * random.float() - 1.5;

  /** The places of the weights that a token's tag sums. */
  const weightsOf = (token: number, tag: number) =>
    [...features.tokenBundles.subarray(2 * token, 2 * token + 2)]
      .flatMap((bundle) => [
        ...features.bundleFeatures.subarray(features.bundleStarts[bundle], features.bundleStarts[bundle + 1]),
      ])
      .concat(features.tokenJoins[token] < 0 ? [] : features.tokenJoins[token])
      .flatMap((feature) => {
        const at = layout.tags
          .subarray(layout.rowStarts[feature], layout.rowStarts[feature + 1])
          .indexOf(tag);
        return at < 0 ? [] : places.weights[layout.rowStarts[feature] + at];
      });
  const placesOf = (first: number, path: number[]) => [
    ...path.flatMap((tag, word) => weightsOf(first + word, tag)),
    ...pairsOf(path).map((pair) => places.transitions[pair]),
  ];
  const scoreOf = (used: number[]) => used.reduce((sum, place) => sum + point[place], 0);
  const penalty = L2 * point.reduce((sum, weight) => sum + weight * weight, 0);
  const isAllowed = (path: number[]) => pairsOf(path).every((pair) => mayFollow[pair]);
  const transitions = Transitions.fromTable(tagCount, parameters.unpack(point).transitions, mayFollow);
  return { likelihood, point, sentences, weightsOf, placesOf, scoreOf, penalty, isAllowed, transitions };
}

const allPaths = (tagCount: number, length: number): number[][] =>
  length === 0
    ? [[]]
    : allPaths(tagCount, length - 1).flatMap((path) =>
        Array.from({ length: tagCount }, (_, tag) => [...path, tag]),
      );

describe("the CRF's likelihood", () => {
  it("has the value and the gradient that brute force gives", () => {
    // Rows of one to seven vectors take every path through the kernels.
    for (const tagCount of [1, 2, 3, 4, 9, 13, 17, 26]) {
      const lengths = fc.array(fc.integer({ min: 1, max: tagCount > 4 ? 2 : 4 }), {
        minLength: 1,
        maxLength: 3,
      });
      const property = fc.property(fc.nat(), lengths, (seed, lengths) => {
        const { likelihood, point, sentences, placesOf, scoreOf, penalty, isAllowed } = randomProblem(
          seed,
          tagCount,
          lengths,
        );
        let value = penalty;
        const gradient = Array.from(point, (weight) => 2 * L2 * weight);
        for (const { first, gold } of sentences) {
          const paths = allPaths(tagCount, gold.length)
            .filter(isAllowed)
            .map((path) => placesOf(first, path));
          const total = paths.reduce((sum, used) => sum + Math.exp(scoreOf(used)), 0);
          value += Math.log(total) - scoreOf(placesOf(first, gold));
          for (const used of paths)
            for (const place of used) gradient[place] += Math.exp(scoreOf(used)) / total;
          for (const place of placesOf(first, gold)) gradient[place]--;
        }
        expect(likelihood.evaluate()).toBeCloseTo(value, 3);
        const found = likelihood.space.view(likelihood.gradient);
        expect(Math.max(...gradient.map((slope, place) => Math.abs(slope - found[place])))).toBeLessThan(
          1e-4,
        );
      });
      fc.assert(property, { numRuns: 6 });
    }
  });

  it("agrees with the lattice on long sentences, though it passes over negligible tags", () => {
    const problem = randomProblem(1, 6, [2500, 40, 700], 1e-5);
    const { likelihood, sentences, weightsOf, placesOf, scoreOf } = problem;
    const [lattice, sums] = [new Lattice(), new ForwardBackward()];
    let value = problem.penalty;
    let errors = 0;
    for (const { first, gold } of sentences) {
      lattice.begin(problem.transitions);
      gold.forEach((_, word) =>
        lattice.addWord(Float64Array.from({ length: 6 }, (_, tag) => scoreOf(weightsOf(first + word, tag)))),
      );
      lattice.finish();
      value += sums.run(lattice) - scoreOf(placesOf(first, gold));
      gold.forEach(
        (tag, word) =>
          (errors += Number(
            [0, 1, 2, 3, 4, 5].some((rival) => sums.marginal(word, rival) > sums.marginal(word, tag)),
          )),
      );
    }
    expect(likelihood.evaluate() / value).toBeCloseTo(1, 4);
    expect(likelihood.heldOutErrorRate()).toBeCloseTo(errors / 3240, 3);
  });
});
