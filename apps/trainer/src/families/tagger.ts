import type { SplitSentence, Tagger, Tagging } from "@woodchuck/core";
import { evaluateTagger, type LatticeTagger } from "@woodchuck/tagging";
import { readTagged } from "@woodchuck/tagging/node";
import { printable } from "../terminal/output";
import { taggerEvaluationLines } from "../terminal/tag-scores";
import type { Family } from "./family";
import { watched } from "./watched";

export function taggerFamily(model: LatticeTagger): Family {
  const { tags, spanTypes, columnCount } = model;
  return {
    facts: {
      tags,
      ...(spanTypes.length > 0 && { types: spanTypes }),
      words: model.wordCount,
      ...(columnCount > 0 && { columns: columnCount }),
      ...model.scorer.facts,
    },

    async evaluate(path, { strict, tagged, onProgress, signal, watch }) {
      const controls = { onProgress, signal };
      const sentences = watched(readTagged(path, { ...tagged, ...controls }), watch);
      const scores = await evaluateTagger(model, sentences, { strict, ...controls });
      return { json: scores, lines: taggerEvaluationLines(scores) };
    },

    predictor({ json, explain, format }) {
      const { tag, slashed } = reader(model, format);
      if (json) return (text) => taggingJson(tag(text));
      if (!explain) return (text) => printable(slashed(text));
      return (text) => {
        const { words, tags, confidences } = tag(text);
        return printable(
          words.map((word, at) => `${word}/${tags[at]}/${confidences[at].toFixed(2)}`).join(" "),
        );
      };
    },

    annotator({ format }) {
      const { tag, slashed } = reader(model, format);
      if (spanTypes.length === 0)
        return { columns: ["predicted_tags"], values: (text) => [slashed(text as string)] };
      const named = ({ entities }: Tagging) => entities.map(({ text, type }) => `${text}/${type}`);
      return { columns: ["predicted_entities"], values: (text) => [named(tag(text as string))] };
    },
  };
}

/** Tags a line as raw text, or as words with spaces between. `slashed` needs no probabilities, and so is quicker. */
function reader(model: Tagger, format?: string) {
  const split = (text: string) => (format === "tokens" ? [atSpaces(text)] : model.split(text));
  return {
    tag: (text: string) => model.tag(format === "tokens" ? atSpaces(text) : text),
    slashed: (text: string) => {
      let line = "";
      for (const sentence of split(text)) {
        const tags = model.bestTags(sentence);
        for (let at = 0; at < tags.length; at++)
          line += `${line === "" ? "" : " "}${sentence.words[at]}/${tags[at]}`;
      }
      return line;
    },
  };
}

function atSpaces(text: string): SplitSentence & { text: string } {
  const words = text.match(/\S+/g) ?? [];
  let end = 0;
  const offsets = words.map((word) => [(end = text.indexOf(word, end)), (end += word.length)] as const);
  return { words, offsets, text };
}

/** Four decimals are more than a probability is good for, and are far quicker to print than seventeen. */
const rounded = (probability: number) => Math.round(probability * 1e4) / 1e4;

export const taggingJson = (tagging: Tagging) =>
  JSON.stringify({
    ...tagging,
    confidences: tagging.confidences.map(rounded),
    entities: tagging.entities.map((entity) => ({ ...entity, confidence: rounded(entity.confidence) })),
  });
