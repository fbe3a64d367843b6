import { readTexts } from "@woodchuck/core/node";
import { type BpeTokenizer, evaluateTokenizer } from "@woodchuck/text";
import { grouped, printable } from "../terminal/output";
import type { Family } from "./family";
import { watched } from "./watched";

export function tokenizerFamily(model: BpeTokenizer): Family {
  return {
    facts: { tokens: model.size, merges: model.mergeCount, special: [...model.specialTokens.keys()] },

    async evaluate(path, { watch, ...options }) {
      async function* texts() {
        for await (const batch of readTexts(path, options)) yield* batch;
      }
      const scores = await evaluateTokenizer(model, watched(texts(), watch));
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
        const join = joiner(json ? "," : " ");
        if (json) return (text) => `{"ids":[${join(model.encode(text, options))}]}`;
        return (text) => join(model.encode(text, options));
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

/** Joins ids by writing their digits, since `join` makes a string of each and takes longer than encoding does. */
function joiner(separator: string): (ids: Int32Array) => string {
  const between = separator.charCodeAt(0);
  let line = Buffer.alloc(0);
  return (ids) => {
    // Ten digits and a separator hold any id. The line is written from its end, as digits come lowest first.
    const end = 11 * ids.length;
    if (end > line.length) line = Buffer.allocUnsafe(2 * end);
    let start = end;
    for (let at = ids.length - 1; at >= 0; at--) {
      let rest = ids[at];
      do line[--start] = 0x30 + (rest % 10);
      while ((rest = (rest / 10) | 0) > 0);
      if (at > 0) line[--start] = between;
    }
    return line.toString("latin1", start, end);
  };
}
