import { type Controls, datasheetOptions, type Given, type Option, option } from "@woodchuck/core";
import * as v from "valibot";
import { MAX_TOKENS } from "../definition";

type TokenList = string | readonly string[];

function declareOptions() {
  const specialTokens: Option<TokenList | undefined, TokenList> = {
    ...option.text("tokens that are never split and take the first ids, with commas between them"),
    schema: v.union([v.string(), v.array(v.string())], "text or a list of texts"),
  };
  return {
    vocabSize: option.integer(32_000, "the most tokens, with the alphabet and the special tokens", {
      min: 1,
      max: MAX_TOKENS,
    }),
    level: option.choice(
      "byte",
      ["byte", "character"],
      "merge bytes, which encodes any text exactly, or the characters of words that end in </w>",
    ),
    specialTokens,
    redact: option.flag(
      true,
      "keep e-mail addresses and runs of five or more digits out of the learned tokens",
    ),
    minCount: option.integer(2, "merge no pair seen fewer times than this", { min: 1 }),
    maxTokenBytes: option.integer(256, "make no token longer than this", { min: 2, max: 4096 }),
    ...datasheetOptions,
  };
}

export const bpeOptions = /* @__PURE__ */ declareOptions();

export type BpeOptions = Given<typeof bpeOptions> & Controls;
