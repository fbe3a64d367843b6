import { DataError, quote } from "@woodchuck/core";
import type { BpeTokenizer } from "../bpe-tokenizer";
import { type BpeSettings, bytesOfToken } from "../definition";
import { LLAMA3_PATTERN } from "../splitters";

/** The text of a `tokenizer.json` for Hugging Face's libraries. */
export function exportTokenizerJson(tokenizer: BpeTokenizer): string {
  const { settings } = tokenizer.definition;
  const { level, endOfWord, unknownId } = settings;
  const markDecoder = endOfWord ? { type: "BPEDecoder", suffix: endOfWord } : null;
  const file = {
    version: "1.0",
    truncation: settings.truncation ?? null,
    padding: settings.padding ?? null,
    added_tokens: settings.addedTokens.map(({ id, content, lstrip, rstrip, normalized, special }) => {
      return { id, content, single_word: false, lstrip, rstrip, normalized, special };
    }),
    normalizer: null,
    pre_tokenizer: preTokenizerOf(settings),
    post_processor: settings.postProcessor ?? null,
    decoder: level === "byte" ? byteLevel(settings) : markDecoder,
    model: {
      type: "BPE",
      dropout: null,
      unk_token: unknownId === undefined ? null : tokenizer.tokenAt(unknownId),
      continuing_subword_prefix: null,
      end_of_word_suffix: endOfWord || null,
      fuse_unk: settings.fuseUnknown,
      byte_fallback: false,
      ignore_merges: settings.wholeWords,
      vocab: vocabOf(tokenizer),
      merges: tokenizer.merges(),
    },
  };
  return `${JSON.stringify(file)}\n`;
}

function byteLevel({ prefixSpace, split }: BpeSettings) {
  return {
    type: "ByteLevel",
    add_prefix_space: prefixSpace,
    trim_offsets: false,
    use_regex: split === "gpt2",
  };
}

function preTokenizerOf(settings: BpeSettings): object | null {
  if (settings.split === "whitespace") return { type: "WhitespaceSplit" };
  if (settings.split === "punctuation") return { type: "Whitespace" };
  if (settings.split !== "llama3") return settings.level === "byte" ? byteLevel(settings) : null;
  const split = { type: "Split", pattern: { Regex: LLAMA3_PATTERN }, behavior: "Isolated", invert: false };
  return { type: "Sequence", pretokenizers: [split, byteLevel(settings)] };
}

function vocabOf(tokenizer: BpeTokenizer): Record<string, number> {
  const ids = new Map<string, number>();
  for (let id = 0; id < tokenizer.size; id++) {
    if (bytesOfToken(tokenizer.definition, id).length === 0) continue;
    const token = tokenizer.tokenAt(id);
    if (ids.has(token))
      throw new DataError(
        `tokenizer.json would spell two tokens as ${quote(token)}; rename the special token`,
      );
    ids.set(token, id);
  }
  return Object.fromEntries(ids);
}
