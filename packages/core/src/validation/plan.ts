import { DataError, quoteList } from "../errors";
import { checkedExample, labelsOf } from "../examples";
import type { Example, Source } from "../models";
import { option, type Resolved } from "../options";
import { Random } from "../random";
import { type Controls, ProgressMeter } from "../training/progress";
import { StringTable } from "../vocabulary/string-table";
import { bucketsOf } from "./buckets";
import { assignFolds } from "./folds";
import { documentIds, relatedSets } from "./relations";

export const crossValidationOptions = {
  folds: option.integer(5, "the number of folds", { min: 2, max: 1000 }),
  seed: option.integer(1, "seed of the random numbers, which fixes the result"),
  joinDuplicates: option.flag(true, "keep copies of a text in one fold"),
};

type Settings = Resolved<typeof crossValidationOptions>;

/** What to train on and what to test on, the same for every classifier. */
export interface Plan {
  /** The examples to test on, fold after fold. */
  readonly tested: readonly Example[];
  /** Fold `f` tests `tested[starts[f]]` up to `tested[starts[f + 1]]`. */
  readonly starts: Int32Array;
  /** For each tested example, a number that it shares with its relatives. */
  readonly groups: Int32Array;
  /** For each tested example, whether its fold trains on its document. */
  readonly seen?: readonly boolean[];
  trainingSet(fold: number): Example[];
}

export async function collect(source: Source<Example>, controls: Controls): Promise<Example[]> {
  const examples: Example[] = [];
  const meter = new ProgressMeter(controls, "reading", "examples");
  for await (const example of source) {
    examples.push(checkedExample(example, examples.length));
    if (meter.advance(1)) await meter.pause();
  }
  meter.report();
  return examples;
}

/** One fold: train on `train`, where there is any, and test on `test`. */
export function fixedPlan(
  train: readonly Example[] | undefined,
  test: readonly Example[],
  { onProgress }: Controls,
): Plan {
  if (test.length === 0) throw new DataError("there are no examples to evaluate on");
  const keys = new StringTable();
  documentIds(train ?? [], keys);
  const trainedDocuments = keys.size;
  const documents = documentIds(test, keys);

  const trainedGroups = new Set(train?.map(({ group }) => group));
  const shared = new Set(test.flatMap(({ group }) => (trainedGroups.has(group) ? (group ?? []) : [])));
  if (shared.size > 0) {
    const message = `groups in both the training and the test data: ${quoteList([...shared])}`;
    onProgress?.({ type: "note", message });
  }
  return {
    tested: test,
    starts: Int32Array.of(0, test.length),
    groups: relatedSets(
      test.length,
      (at) => test[at].group,
      (at) => documents?.[at],
    ),
    seen: train && Array.from(documents, (id) => id < trainedDocuments),
    trainingSet: () => [...(train ?? [])],
  };
}

export function foldedPlan(examples: readonly Example[], settings: Settings, { onProgress }: Controls): Plan {
  const note = (message: string) => onProgress?.({ type: "note", message });
  const keys = new StringTable();
  const documents = documentIds(examples, keys);
  const copies = settings.joinDuplicates ? examples.length - keys.size : 0;
  if (copies > 0) {
    const repeat = copies === 1 ? "example repeats" : "examples repeat";
    note(`${copies} ${repeat} an earlier text; copies share a fold unless \`joinDuplicates\` is turned off`);
  }
  const groups = relatedSets(
    examples.length,
    (at) => examples[at].group,
    (at) => (copies > 0 ? documents?.[at] : undefined),
  );
  const folds = assignFolds(strataOf(examples), settings.folds, new Random(settings.seed), groups);
  const { starts, members } = bucketsOf(folds);
  const sizes = starts.subarray(1).map((end, fold) => end - starts[fold]);
  const [smallest, largest] = [Math.min(...sizes), Math.max(...sizes)];
  if (largest > 2 * smallest)
    note(`related examples make the folds uneven: they hold from ${smallest} to ${largest} examples`);

  const straddles = new Uint8Array(keys.size);
  const lastFolds = new Int32Array(keys.size);
  documents.forEach((id, example) => (lastFolds[id] = folds[example]));
  documents.forEach((id, example) => (straddles[id] |= Number(lastFolds[id] !== folds[example])));
  return {
    tested: Array.from(members, (example) => examples[example]),
    starts,
    groups: members.map((example) => groups[example]),
    seen: Array.from(members, (example) => straddles[documents[example]] === 1),
    trainingSet: (fold) => examples.filter((_, example) => folds[example] !== fold),
  };
}

/** The class to balance for each example. Of several labels it is the rarest, which most needs spreading. */
export function strataOf(examples: readonly Example[]): Int32Array {
  const names = new StringTable();
  const counts: number[] = [];
  for (const example of examples) {
    for (const label of labelsOf(example)) {
      const id = names.add(label);
      counts[id] = (counts[id] ?? 0) + 1;
    }
  }
  const unlabelled = counts.push(Infinity) - 1;
  const rarer = (id: number, label: string) => {
    const other = names.idOf(label);
    return counts[other] < counts[id] ? other : id;
  };
  return Int32Array.from(examples, (example) => labelsOf(example).reduce(rarer, unlabelled));
}
