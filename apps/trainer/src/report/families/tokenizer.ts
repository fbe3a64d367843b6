import { indices, type Tokenizer, topIndices } from "@woodchuck/core";
import type { TokenizerEvaluation } from "@woodchuck/text";
import { grouped, percent } from "../../terminal/output";
import { markup } from "../page/html";
import { explained, table, tiles } from "../page/parts";
import { listed } from "../page/text";
import type { Portrait } from "./portrait";
import { TextSample } from "./text-sample";

export const SHOWN_LINES = 12;
const SHOWN_TOKENS = 60;

/** Its sample comes from the `training` text where that is at hand, and else from the test data. */
export function tokenizerPortrait(
  model: Tokenizer,
  training?: TextSample,
): Portrait<string, TokenizerEvaluation> {
  const sample = training ?? new TextSample(SHOWN_LINES);
  return {
    watch: (text) => sample.add(text),
    headline: ({ bytesPerToken, tokensPerWord, tokens, tokensUsed, unknownTokens }) =>
      tiles(
        ["bytes per token", bytesPerToken.toFixed(2), "higher is better"],
        ["tokens per word", tokensPerWord.toFixed(2), "lower is better"],
        [
          "vocabulary used",
          percent(tokensUsed / model.size),
          `${grouped(tokensUsed)} of ${grouped(model.size)}`,
        ],
        ["tokens", grouped(tokens), `${grouped(unknownTokens)} unknown`],
      ),
    sections: () => [
      {
        title: "Sample tokens",
        body: [
          explained(
            `From the ${training ? "training" : "test"} text: ${sample.description}. The colour changes with each token. Underlined characters take several.`,
          ),
          table(sample.items, [
            ["line", (line) => coloured(model, line), "full"],
            ["tokens", (line) => model.encode(line, { template: false }).length, "number"],
          ]),
        ],
      },
      {
        title: "Longest tokens",
        body: [
          explained("Boilerplate or noise in the training text shows up here."),
          markup`<p>${listed(longestTokens(model), SHOWN_TOKENS)}</p>`,
        ],
      },
    ],
  };
}

function coloured(model: Tokenizer, line: string) {
  // Tokens that share a character become one piece.
  const pieces: { end: number; ids: number[] }[] = [];
  for (const { id, start, end } of model.tokenize(line, { template: false })) {
    const last = pieces.at(-1);
    if (last && start < last.end) Object.assign(last, { end, ids: [...last.ids, id] });
    else pieces.push({ end, ids: [id] });
  }
  const spans = pieces.map(
    ({ end, ids }, at) =>
      markup`<span class="${ids.length > 1 && "split"}" title="${ids.join(" ")}">${line.slice(at > 0 ? pieces[at - 1].end : 0, end)}</span>`,
  );
  return markup`<div class="tokens" dir="auto">${spans}</div>`;
}

function longestTokens(model: Tokenizer): string[] {
  const special = new Set(model.specialTokens.values());
  const lengths = indices(model.size).map((id) => (special.has(id) ? 0 : model.tokenAt(id).length));
  return topIndices(lengths, SHOWN_TOKENS, 2)
    .map((id) => model.decode([id]).trim())
    .filter((text) => text !== "");
}
