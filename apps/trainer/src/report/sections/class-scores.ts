import type { ClassScores } from "@woodchuck/core";
import { grouped } from "../../terminal/output";
import type { Section } from "../page/page";
import { explained, shareBar, table } from "../page/parts";
import { named } from "../page/text";

/** The scores of a label, a tag or a type of span. */
export type ClassRow = ClassScores;

export function classSection(classes: readonly ClassRow[], noun: string, unit: string): Section {
  // A class that the data lacks has an F1 of 0 and says little.
  const worstFirst = classes.toSorted(
    (a, b) => Number(a.support === 0) - Number(b.support === 0) || a.f1 - b.f1 || b.support - a.support,
  );
  return {
    title: `Scores by ${noun}`,
    body: [
      explained("The lowest F1 comes first."),
      table(worstFirst, [
        [noun, ({ label }) => named(label), "wide"],
        ["precision", ({ precision }) => shareBar(precision), "number"],
        ["recall", ({ recall }) => shareBar(recall), "number"],
        ["F1", ({ f1 }) => shareBar(f1), "number"],
        [unit, ({ support }) => grouped(support), "number"],
      ]),
    ],
  };
}
