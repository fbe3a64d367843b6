import {
  type Controls,
  DataError,
  IntList,
  labelFinder,
  labelKey,
  LimitError,
  quote,
  quoteList,
  tidyLabel,
} from "@woodchuck/core";
import type { Targets } from "./learner";
import type { CommonSettings } from "./options";
import { exampleCount, labelSizes } from "./targets";

const MAX_LABELS = 20_000;

/** Collects the labels of a stream of examples as numbers. */
export class LabelList {
  private readonly idsByLabel = new Map<string, number>();
  private readonly spellings = new Map<string, string>();
  private readonly ids = new IntList();
  private readonly starts = new IntList();
  private multiLabel = false;

  constructor(private readonly labelCase: CommonSettings["labelCase"] = "keep") {
    this.starts.push(0);
  }

  get length(): number {
    return this.starts.length - 1;
  }

  add(given: readonly string[]): void {
    const { idsByLabel, ids } = this;
    const labels = given.map((label) => (idsByLabel.has(label) ? label : this.spellingOf(label)));
    const distinct = labels.length > 1 ? [...new Set(labels)] : labels;
    for (const label of distinct) {
      const id = idsByLabel.get(label) ?? idsByLabel.size;
      if (id === MAX_LABELS)
        throw new LimitError(`there are over ${MAX_LABELS} different labels; check \`labelColumn\``);
      if (id === idsByLabel.size) idsByLabel.set(label, id);
      ids.push(id);
    }
    this.multiLabel ||= distinct.length !== 1;
    this.starts.push(ids.length);
  }

  /** The targets, numbered by position in `labels`: by default those that were met, sorted. */
  finish(labels: readonly string[] = [...this.idsByLabel.keys()].sort(), multiLabel = this.multiLabel) {
    const positions = [...this.idsByLabel.keys()].map(labelFinder(labels));
    const targets: Targets = {
      labelCount: labels.length,
      multiLabel,
      starts: this.starts.view(),
      labels: this.ids.view().map((id) => positions[id]),
    };
    return { labels, targets };
  }

  /** A stray space or capital must not found a new class unnoticed. */
  private spellingOf(label: string): string {
    if (this.labelCase === "keep") return label;
    const key = labelKey(label);
    const merging = this.labelCase === "merge";
    const first = this.spellings.get(key) ?? (merging ? tidyLabel(label) : label);
    this.spellings.set(key, first);
    if (merging || first === label) return first;
    throw new DataError(
      `the labels ${quote(first)} and ${quote(label)} differ only by case, spaces or Unicode form; set \`labelCase\` to merge or keep`,
    );
  }
}

/** Refuses labels that no classifier could learn, and points out doubtful ones. */
export function checkLabels(labels: readonly string[], targets: Targets, { onProgress }: Controls): void {
  if (labels.length === 0) throw new DataError("there are no labelled examples to train on");
  if (labels.length === 1 && !targets.multiLabel)
    throw new DataError(`every example has the label ${quote(labels[0])}; a classifier needs two or more`);
  if (labels.length > 20 && labels.length > 0.9 * Math.max(exampleCount(targets), targets.labels.length)) {
    throw new DataError(
      `nearly every example has a label of its own (${quoteList(labels.slice(0, 3))}, ...); check \`labelColumn\``,
    );
  }
  // A label with one example is often a header, a total or a slip.
  const sizes = labelSizes(targets);
  const lone = labels.filter((_, label) => sizes[label] === 1);
  if (lone.length > 0)
    onProgress?.({ type: "note", message: `labels with only one example: ${quoteList(lone)}` });
}
