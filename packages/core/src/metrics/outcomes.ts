import { IntList } from "../arrays/growth";

/** What can befall a label in an example: a true positive, a false negative or a false positive. */
export const HIT = 0;
export const MISS = 1;
export const FALSE_ALARM = 2;
export const VERDICTS = 3;

/**
 * What a classifier made of each example. An example is a short list of events, each of them
 * `VERDICTS × label + verdict`, so every score of any subset or resample comes from counting events.
 */
export class Outcomes {
  readonly labels: string[] = [];
  /** The log loss of each example, or NaN where it has none. */
  readonly losses: number[] = [];
  private readonly ids = new Map<string, number>();
  private readonly events = new IntList();
  private readonly starts = new IntList();

  constructor() {
    this.starts.push(0);
  }

  get size(): number {
    return this.losses.length;
  }

  add(gold: readonly string[], given: readonly string[], loss = NaN): void {
    const record = (label: string, verdict: number) =>
      this.events.push(VERDICTS * this.idOf(label) + verdict);
    for (const label of distinct(gold)) record(label, given.includes(label) ? HIT : MISS);
    for (const label of distinct(given)) if (!gold.includes(label)) record(label, FALSE_ALARM);
    this.starts.push(this.events.length);
    this.losses.push(loss);
  }

  idOf(label: string): number {
    let id = this.ids.get(label);
    if (id === undefined) this.ids.set(label, (id = this.labels.push(label) - 1));
    return id;
  }

  /** The events of an example, those of its true labels first. */
  eventsOf(example: number): number[] {
    const events: number[] = [];
    const starts = this.starts.items;
    for (let at = starts[example]; at < starts[example + 1]; at++) events.push(this.events.items[at]);
    return events;
  }

  /** The labels that the classifier gave, in sorted order. */
  answerOf(example: number): string[] {
    const given = this.eventsOf(example).filter(isGiven);
    return given.map((event) => this.labels[labelOf(event)]).sort();
  }
}

const distinct = (labels: readonly string[]) => (labels.length > 1 ? new Set(labels) : labels);

export const labelOf = (event: number) => Math.floor(event / VERDICTS);
export const isHit = (event: number) => event % VERDICTS === HIT;
/** Whether the event's label is a true one. */
export const isGold = (event: number) => event % VERDICTS !== FALSE_ALARM;
/** Whether the classifier gave the event's label. */
export const isGiven = (event: number) => event % VERDICTS !== MISS;
