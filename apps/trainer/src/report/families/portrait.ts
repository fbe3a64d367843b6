import type { Controls } from "@woodchuck/core";
import type { Content } from "../page/html";
import type { Sections } from "../page/page";

/** What a report shows of one family of model. `Item` is what its data is read as, and `Scores` what `eval` gives. */
export interface Portrait<Item, Scores> {
  /** Sees each item of the test data go by, and keeps a bounded amount. */
  watch?(item: Item): void;
  /** Scores dev data, for the families that train with it. */
  score?(items: Iterable<Item>, controls: Controls): Promise<Scores>;
  headline(scores: Scores): Content;
  /** Without scores, those that need no test data. */
  sections(scores: Scores | undefined): Sections;
}
