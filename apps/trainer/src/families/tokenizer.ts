import { readTexts } from "@woodchuck/core/node";
import { type BpeTokenizer, evaluateTokenizer } from "@woodchuck/text";
import { grouped, printable } from "../terminal/output";
import type { Family } from "./family";

export function tokenizerFamily(model: BpeTokenizer): Family {
  return {
    facts: { tokens: model.size, merges: model.mergeCount, special: [...model.specialTokens.keys()] },

    async evaluate(path, options) {
      async function* texts() {
        for await (const batch of readTexts(path, options)) yield* batch;
      }
      const scores = await evaluateTokenizer(model, texts());
      const { bytesPerToken, tokensPerWord, tokens, unknownTokens, tokensUsed } = scores;
      return {
        json: scores,
        lines: [
          `${bytesPerToken.toFixed(2)} bytes per token, ${tokensPerWord.toFixed(2)} tokens per word`,
          `${grouped(tokens)} tokens, ${grouped(tokensUsed)} different, ${grouped(unknownTokens)} unknown`,
        ],
      };
    },

    predictor({ json, explain, ...options }) {
      if (!explain) {
        if (json) return (text) => `{"ids":[${model.encode(text, options).join(",")}]}`;
        return (text) => model.encode(text, options).join(" ");
      }
      return (text) => {
        const encoded = model.tokenize(text, options);
        const ids = encoded.map(({ id }) => id);
        const tokens = ids.map((id) => model.tokenAt(id));
        if (json)
          return JSON.stringify({ ids, tokens, offsets: encoded.map(({ start, end }) => [start, end]) });
        return `${ids.join(" ")}\t${printable(tokens.join(" "))}`;
      };
    },
  };
}
