import type { TaggerEvaluation } from "@woodchuck/tagging";
import { aligned, grouped, percent } from "./output";
import { counted } from "./scores";

const SHOWN_CONFUSIONS = 10;

export const SCORING = {
  conlleval: "scored as conlleval does: an I- tag may open a span, which --strict forbids",
  strict: "scored strictly: only well-formed spans count",
};

export function taggerEvaluationLines(scores: TaggerEvaluation): string[] {
  const { accuracy, unknownAccuracy, unknownTokens, tokens, sentences, baseline, spans, confusions } = scores;
  const unknown =
    unknownAccuracy === null
      ? ""
      : `; ${percent(unknownAccuracy)} on the ${grouped(unknownTokens)} unknown ones`;
  const baselineF1 = baseline.f1 === undefined ? "" : `, span F1 ${percent(baseline.f1)}`;
  const lines = [
    `accuracy ${percent(accuracy)} on ${counted(tokens, "token")} in ${counted(sentences, "sentence")}${unknown}`,
    `baseline ${percent(baseline.accuracy)}${baselineF1}, by giving each word its commonest tag`,
  ];
  if (spans) {
    const rows = [...spans.perType, { ...spans, type: "all" }].map(
      ({ type, precision, recall, f1, support }) => [
        type,
        ...[precision, recall, f1].map(percent),
        grouped(support),
      ],
    );
    lines.push("", `span F1 ${percent(spans.f1)}, ${SCORING[spans.scoring]}`);
    lines.push(...aligned([["type", "precision", "recall", "F1", "spans"], ...rows]));
  }
  if (confusions.length === 0) return lines;
  const rows = confusions
    .slice(0, SHOWN_CONFUSIONS)
    .map(({ gold, predicted, count, examples }) => [gold, predicted, grouped(count), examples.join(" ")]);
  return [...lines, "", ...aligned([["tag", "taken for", "times", "as in"], ...rows])];
}
