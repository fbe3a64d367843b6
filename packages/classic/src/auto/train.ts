import { type Example, labelsOf, option, resolveOptions, type Source } from "@woodchuck/core";
import { LinearClassifier } from "../linear/linear-classifier";
import { type ClassifierOptions, commonOptions, withDefaults } from "../linear/options";
import { exampleCount, labelSizes } from "../linear/targets";
import { trainAverage } from "../linear/train";
import {
  type Candidate,
  classicCandidates,
  describeCandidate,
  type FeatureChange,
  featureChanges,
} from "./candidates";
import { mergeParts } from "./merge-parts";
import { charactersOf, heldInMemory, sampleOf } from "./sample";
import { describeScore, recipeOf, Search } from "./search";

/** Options that the search sets have no default, so that it can tell which of them the caller fixed. */
const searched = Object.fromEntries(
  featureChanges.long.flatMap(Object.keys).map((name) => [name, undefined]),
);

export const autoOptions = {
  ...withDefaults(commonOptions, searched),
  search: option.choice("quick", ["quick", "long"], "how many features and models to try"),
};

export type AutoOptions = ClassifierOptions<typeof autoOptions> & {
  /** The models to choose from, by default `classicCandidates`. */
  candidates?: readonly Candidate[];
};

/**
 * Effort is counted in characters of text and not in seconds, so that a seed fixes the result. `sample` is
 * the most that the search looks at, and `work` the most that the folds of one attempt cover.
 */
const EFFORT = { quick: { sample: 3e6, work: 2.5e6 }, long: { sample: 1e7, work: 2e7 } };

/** Each label adds to the cost of a character; this many double it. */
const LABELS_THAT_DOUBLE = 40;

/** Character n-grams and pairs take about 50 bytes of memory for each character of text. */
const MOST_CHARACTERS_FOR_RICH_FEATURES = 4e7;

/** Chooses features, and an average of linear models, on the dev set or by cross-validation; then fits them to all. */
export async function trainAuto(
  source: Source<Example>,
  { dev: devSource, onProgress, signal, candidates = classicCandidates, ...given }: AutoOptions = {},
): Promise<LinearClassifier> {
  const { search: effort, ...fixed } = resolveOptions(autoOptions, given);
  const controls = { onProgress, signal };
  const note = (message: string) => onProgress?.({ type: "note", message });
  const examples = await heldInMemory(source);
  const dev = devSource && (await heldInMemory(devSource));

  const characters = charactersOf(examples);
  const labelCount = new Set(examples.flatMap(labelsOf)).size;
  const cost = characters * (1 + labelCount / LABELS_THAT_DOUBLE);
  const share = Math.min(1, EFFORT[effort].sample / cost);
  const sample = sampleOf(examples, share, fixed.seed);
  const folds = Math.max(1, Math.floor(EFFORT[effort].work / (share * cost)));
  const heldOut = dev ? "the dev set" : `${Math.min(5, folds)} of 5 folds`;
  note(`searching with ${sample.length} of ${examples.length} examples, scored on ${heldOut}`);

  const allowed = (change: FeatureChange) =>
    Object.keys(change).every((name) => fixed[name as keyof FeatureChange] === undefined) &&
    (characters <= MOST_CHARACTERS_FOR_RICH_FEATURES || !(change.chars || change.pairs));
  const search = new Search(sample, dev, ((folds - 0.5) * sample.length) / 5, controls);
  const { settings, members, score, targets } = await search.run(
    resolveOptions(commonOptions, fixed),
    featureChanges[effort].filter(allowed),
    candidates.filter(({ long }) => effort === "long" || !long),
  );
  const chosen = members.map(
    ({ candidate, share }) => `${share.toFixed(2)} × (${describeCandidate(candidate)})`,
  );
  note(`${describeScore(score)}  chosen: ${chosen.join(" + ")}`);

  const guessing = Math.max(...labelSizes(targets)) / exampleCount(targets);
  if ((score.accuracy ?? Infinity) <= guessing)
    note(
      "on held-out examples, no model beat always giving the commonest label; it needs more examples, or other columns",
    );

  const recipes = members.map(({ candidate, share }) => ({ ...recipeOf(candidate, settings), share }));
  const model = await trainAverage("auto", examples, settings, recipes, {
    dev,
    signal,
    onProgress: (event) => event.type !== "epoch" && onProgress?.(event),
  });
  const training = { chosen, heldOut: score, attempts: search.attempts };
  const parts = mergeParts(model.parts, model.featureCount);
  return new LinearClassifier({ ...model, parts, provenance: { ...model.provenance, training } });
}
