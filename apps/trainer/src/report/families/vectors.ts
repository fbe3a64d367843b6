import type { AnalogyScores, SimilarityScores } from "@woodchuck/classic";
import type { WordVectors } from "@woodchuck/core";
import { grouped, percent } from "../../terminal/output";
import type { Section } from "../page/page";
import { explained, rankings, shareBar, table, tiles } from "../page/parts";
import { named } from "../page/text";
import { tellingWords, wordMapSection } from "../sections/word-map";
import type { Portrait } from "./portrait";

const SHOWN_WORDS = 12;

export function vectorPortrait(model: WordVectors): Portrait<never, SimilarityScores | AnalogyScores> {
  return {
    headline(scores) {
      const covering = (all: string) => ["coverage", percent(scores.coverage), `of ${all}`] as const;
      if ("spearman" in scores)
        return tiles(
          ["Spearman", scores.spearman.toFixed(3), "cosines against the given scores"],
          covering(`${grouped(scores.pairs)} pairs`),
        );
      return [
        tiles(
          ["accuracy", percent(scores.accuracy), "on those covered"],
          covering(`${grouped(scores.questions)} analogies`),
        ),
        scores.sections.length > 1 &&
          table(scores.sections, [
            ["section", ({ name }) => named(name), "wide"],
            ["accuracy", ({ accuracy, coverage }) => coverage > 0 && shareBar(accuracy), "number"],
            ["coverage", ({ coverage }) => shareBar(coverage), "number"],
            ["questions", ({ questions }) => grouped(questions), "number"],
          ]),
      ];
    },
    sections: () => [wordMapSection(model), neighbourSection(model)],
  };
}

function neighbourSection(model: WordVectors): Section {
  const telling = tellingWords(model);
  const ids = telling.filter((_, at) => at % Math.ceil(telling.length / SHOWN_WORDS) === 0);
  // By vector, since preprocessing a word of the vocabulary again may give another.
  const lists = ids
    .map((id) => ({ name: model.wordAt(id), vector: model.vectorAt(id) }))
    .filter(({ vector }) => vector.some((value) => value !== 0))
    .map(({ name, vector }) => ({
      name,
      entries: model
        .neighbours(vector, 7)
        .filter(({ word }) => word !== name)
        .slice(0, 6)
        .map(({ word, similarity }) => ({ feature: word, weight: similarity })),
    }));
  return {
    title: "Nearest words",
    body: [
      explained("Some frequent words, with their neighbours in the whole vocabulary by cosine."),
      rankings(lists, 1),
    ],
  };
}
