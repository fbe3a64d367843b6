import * as Plot from "@observablehq/plot";
import {
  evaluateLanguageModel,
  generateTexts,
  type LanguageEvaluation,
  scoreTexts,
  type TextScore,
} from "@woodchuck/classic";
import type { LanguageModel } from "@woodchuck/core";
import { grouped, percent } from "../../terminal/output";
import { chart, GOOD, PAGE_WIDTH } from "../charts/plot";
import { markup } from "../page/html";
import type { Section, Sections } from "../page/page";
import { explained, table, tiles } from "../page/parts";
import { clipped, figure, LONGEST_TEXT } from "../page/text";
import type { Portrait } from "./portrait";
import { TextSample } from "./text-sample";

const SAMPLED_LINES = 5000;
const SHOWN_LINES = 30;

/** Shorter lines, such as headings, would fill both lists. */
const LEAST_TOKENS = 6;

type Line = TextScore & { readonly text: string; readonly perplexity: number };

export function languagePortrait(model: LanguageModel): Portrait<string, LanguageEvaluation> {
  const sample = new TextSample(SAMPLED_LINES);
  return {
    watch: (passage) => sample.add(passage),
    score: model.normalized
      ? (passages, controls) => evaluateLanguageModel(model, passages, controls)
      : undefined,
    headline: ({ perplexity, perplexityWithoutOov, tokens, sentences, oov, carryContext }) =>
      tiles(
        ["perplexity", figure(perplexity), carryContext ? "as running text" : "each line alone"],
        ["on known words", figure(perplexityWithoutOov), "perplexity"],
        ["unknown", percent(oov / tokens), `${grouped(oov)} tokens`],
        ["tokens", grouped(tokens), `in ${grouped(sentences)} sentences`],
      ),
    sections: (scores) => [...(scores ? lineSections(model, sample) : []), generatedSection(model)],
  };
}

function lineSections(model: LanguageModel, sample: TextSample): Sections {
  const texts = [...new Set(sample.items)];
  const lines = scoreTexts(model, texts)
    .map((score, at): Line => ({ ...score, text: texts[at], perplexity: Number(score.perplexity) }))
    .sort((a, b) => b.perplexity - a.perplexity);
  const long = lines.filter(({ tokens }) => tokens >= LEAST_TOKENS);
  const ranked = long.length >= SHOWN_LINES ? long : lines;
  const count = Math.min(SHOWN_LINES, Math.ceil(ranked.length / 2));
  const lineTable = (some: readonly Line[]) =>
    table(
      some,
      [
        ["line", (line) => shaded(model, line), "full"],
        ["perplexity", ({ perplexity }) => figure(perplexity), "number"],
      ],
      10,
    );
  return [
    {
      title: "Most surprising lines",
      body: [
        explained(
          `From ${sample.description}. Each is scored alone, and an unknown word also pays for its spelling, which it does not in the figure above. Tokens are shaded from a probability of 1 in 100, and deepest from 1 in a million.`,
        ),
        lines.length >= SHOWN_LINES && histogram(lines),
        lineTable(ranked.slice(0, count)),
      ],
    },
    ranked.length > 1 && {
      title: "Least surprising lines",
      body: lineTable(ranked.toReversed().slice(0, count)),
    },
  ];
}

function shaded(model: LanguageModel, { text }: Line) {
  const [{ tokenScores = [] }] = scoreTexts(model, [text], { explain: true });
  const scored = tokenScores.slice(0, -1);
  const tokens = scored.map(({ token, log10Probability }) => {
    const heat = Math.min(3, Math.floor(-log10Probability / 2));
    return markup`<span class="heat${heat}" title="1 in ${figure(10 ** -log10Probability)}">${token}</span> `;
  });
  // Unknown words and subwords are not spelled as in the text.
  const letters = (written: string) => written.replace(/\s/g, "").toLowerCase();
  const differs = letters(scored.map(({ token }) => token).join("")) !== letters(text);
  return markup`<div dir="auto">${tokens}</div>${differs && markup`<div dir="auto"><small>${text}</small></div>`}`;
}

function histogram(lines: readonly Line[]) {
  const BINS_PER_DECADE = 10;
  const top = lines[Math.floor(lines.length / 200)].perplexity;
  const decades = lines.map(({ perplexity }) => Math.log10(Math.min(perplexity, top, 1e12)));
  return chart("Lines by their perplexity; the last bar holds all that are higher", {
    width: PAGE_WIDTH,
    height: 220,
    x: {
      label: "perplexity",
      tickFormat: (decade: number) => figure(Number((10 ** decade).toPrecision(2))),
    },
    y: { label: "lines", grid: true },
    marks: [
      Plot.rectY(decades, { ...Plot.binX({ y: "count" }, { interval: 1 / BINS_PER_DECADE }), fill: GOOD }),
    ],
  });
}

function generatedSection(model: LanguageModel): Section {
  const texts = [...generateTexts(model, { count: 6, maxTokens: 40, seed: 1 })];
  return {
    title: "Generated text",
    body: table(texts, [
      [
        "drawn at random from the model",
        ({ text }) => markup`<div dir="auto">${clipped(text, LONGEST_TEXT)}</div>`,
        "full",
      ],
    ]),
  };
}
