import type { TaggedSentence } from "@woodchuck/core";
import { evaluateTagger, type LatticeTagger, type TaggerEvaluation } from "@woodchuck/tagging";
import { grouped, percent } from "../../terminal/output";
import { SCORING } from "../../terminal/tag-scores";
import type { Content } from "../page/html";
import type { Section } from "../page/page";
import { explained, type Ranking, rankings, table, tiles } from "../page/parts";
import { Highest, Reservoir } from "../samples";
import { Calibration, calibrationSection } from "../sections/calibration";
import { classSection } from "../sections/class-scores";
import { confusionSection } from "../sections/confusion";
import type { Portrait } from "./portrait";
import { type Marking, markingsOf, sentencePair } from "./tagged-sentence";

const SHOWN_MISTAKES = 30;
const SHOWN_SENTENCES = 8;
const MOST_TAGS = 100;

export function taggerPortrait(model: LatticeTagger): Portrait<TaggedSentence, TaggerEvaluation> {
  const hasSpans = model.scheme !== undefined;
  const calibration = new Calibration();
  const mistakes = new Highest<{ sentence: Content; confidence: number }>(SHOWN_MISTAKES);
  const sample = new Reservoir<Content>(SHOWN_SENTENCES);
  const isWrong = ({ agreed }: Marking) => !agreed;
  return {
    watch({ words, columns, tags }) {
      const marked = markingsOf(tags, model.tag({ words, columns }), hasSpans);
      const { gold, predicted } = marked;
      for (const { confidence, agreed } of predicted) calibration.add(confidence, agreed);
      const first = gold.at(0) ?? predicted.at(0);
      if (hasSpans && first) sample.offer(() => sentencePair(words, marked, first.start));
      const wrong = predicted.filter(isWrong);
      if (wrong.length === 0) return;
      const { confidence, start } = wrong.reduce((a, b) => (b.confidence > a.confidence ? b : a));
      // With a tag on every word, the right ones would bury the wrong.
      const shown = hasSpans ? marked : { gold: gold.filter(isWrong), predicted: wrong };
      mistakes.offer(confidence, () => ({ sentence: sentencePair(words, shown, start), confidence }));
    },
    score: (sentences, controls) => evaluateTagger(model, sentences, controls),
    headline,
    sections(scores) {
      const tags = scores?.perTag.map(({ tag, ...rates }) => ({ label: tag, ...rates }));
      const types = scores?.spans?.perType.map(({ type, ...rates }) => ({ label: type, ...rates }));
      return [
        types ? classSection(types, "type", "spans") : tags && classSection(tags, "tag", "words"),
        sample.items.length > 0 && {
          title: "Spans",
          body: [
            explained(
              "A random sample of the sentences with spans. Blue ones are on both sides; underlined orange ones differ.",
            ),
            table(sample.items, [["sentence", (sentence) => sentence, "full"]]),
          ],
        },
        scores && tags && confusionSection(tags, scores.confusions, "words"),
        calibrationSection(calibration, hasSpans ? "spans" : "tags"),
        featureSection(model),
        mistakes.items.length > 0 && {
          title: "Most confident mistakes",
          body: [
            explained(`Sentences by the probability of their surest wrong ${hasSpans ? "span" : "tag"}.`),
            table(
              mistakes.items,
              [
                ["sentence", ({ sentence }) => sentence, "full"],
                ["probability", ({ confidence }) => percent(confidence), "number"],
              ],
              8,
            ),
          ],
        },
      ];
    },
  };
}

function headline(scores: TaggerEvaluation): Content {
  const { accuracy, unknownAccuracy, unknownTokens, baseline, spans } = scores;
  return [
    tiles(
      spans && ["span F1", percent(spans.f1), `P ${percent(spans.precision)}, R ${percent(spans.recall)}`],
      ["accuracy", percent(accuracy), `on ${grouped(scores.tokens)} words`],
      unknownAccuracy !== null && [
        "unknown words",
        percent(unknownAccuracy),
        `accuracy on ${grouped(unknownTokens)}`,
      ],
      ["whole sentences", percent(scores.sentenceAccuracy), `of ${grouped(scores.sentences)} are right`],
      [
        spans ? "baseline F1" : "baseline",
        percent(baseline.f1 ?? baseline.accuracy),
        "each word's commonest tag",
      ],
    ),
    spans && explained(`Spans are ${SCORING[spans.scoring]}.`),
  ];
}

function featureSection(model: LatticeTagger): Section | false {
  const lists: Ranking[] = [];
  for (const { tag, features } of model.strongestFeatures(8)) {
    if (features.length > 0) lists.push({ name: tag, entries: features });
    if (lists.length === MOST_TAGS) break;
  }
  return (
    lists.length > 0 && {
      title: "Strongest features",
      body: [
        explained([
          "The largest weights for each tag.",
          model.scheme &&
            " Inside the model, B- begins a span, I- is within one, E- ends one and S- is a span of one word.",
        ]),
        rankings(lists),
      ],
    }
  );
}
