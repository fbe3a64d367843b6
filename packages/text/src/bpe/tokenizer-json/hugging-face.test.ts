import { execFileSync, spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { needs } from "#testing";
import { encodeModel } from "@woodchuck/core";
import { describe, expect, test } from "vitest";
import { awkwardTexts } from "../../../test/bpe-texts";
import { decodeTokenizer } from "../../loaders";
import { LLAMA3_PATTERN } from "../splitters";
import { trainBpe } from "../training/train";
import { exportTokenizerJson } from "./export";
import { importTokenizerJson } from "./import";

const PYTHON = process.env.PYTHON ?? "python3";
const SCRIPT = fileURLToPath(new URL("../../../test/hugging_face.py", import.meta.url));
const installed = needs(
  "PYTHON with tokenizers",
  spawnSync(PYTHON, ["-c", "import tokenizers"]).status === 0,
);

const ask = (request) =>
  JSON.parse(
    execFileSync(PYTHON, [SCRIPT], { input: JSON.stringify(request), encoding: "utf8", maxBuffer: 2 ** 26 }),
  );

const corpus = awkwardTexts(300, 1).map((text) => `${text}.`);
const texts = [...awkwardTexts(300, 2), "", "a qq b ǂǂ", "ab".repeat(100)];
const specialTokens = ["<s>", "</s>", "<mask>", "<unk>"];

const bytes = (settings = {}) => ({
  type: "ByteLevel",
  add_prefix_space: false,
  trim_offsets: true,
  ...settings,
});

function trainedByPeer(preTokenizer, trainer = {}) {
  const file = JSON.stringify({ pre_tokenizer: preTokenizer, model: { type: "BPE", vocab: {}, merges: [] } });
  const settings = { vocab_size: 700, min_frequency: 2, special_tokens: specialTokens, ...trainer };
  return JSON.parse(
    ask({
      file,
      texts: corpus,
      bytes: JSON.stringify(preTokenizer).includes("ByteLevel"),
      trainer: settings,
    }),
  );
}

/** Python counts offsets in code points. */
const inCodePoints = (text, { start, end }) =>
  [start, end].map((offset) => [...text.slice(0, offset)].length);

describe.runIf(installed)("beside Hugging Face tokenizers", () => {
  test.each(["byte", "character"])("an export at %s level gives the same ids and offsets", async (level) => {
    const tokenizer = await trainBpe(corpus, { level, vocabSize: 700, specialTokens });
    const answers = ask({ file: exportTokenizerJson(tokenizer), texts });
    for (const [index, text] of texts.entries()) {
      expect([...tokenizer.encode(text)]).toEqual(answers[index].ids);
      expect(tokenizer.tokenize(text).map((token) => inCodePoints(text, token))).toEqual(
        answers[index].offsets,
      );
      if (level === "byte") expect(answers[index].text).toBe(text);
    }
  });

  test("training learns the same merges", async () => {
    const tokenizer = await trainBpe(corpus, { vocabSize: 700, redact: false });
    expect(tokenizer.merges()).toEqual(trainedByPeer(bytes(), { special_tokens: [] }).model.merges);
  });

  const added = (id, content, flags = {}) => {
    const plain = { single_word: false, lstrip: false, rstrip: false, normalized: false, special: false };
    return { id, content, ...plain, ...flags };
  };
  const piece = (kind, id) => ({ [kind]: { id, type_id: 0 } });
  const llamaSplit = {
    type: "Split",
    pattern: { Regex: LLAMA3_PATTERN },
    behavior: "Isolated",
    invert: false,
  };
  const padding = { pad_id: 3, pad_type_id: 0, pad_token: "<unk>" };

  const files = {
    RoBERTa() {
      const file = trainedByPeer(bytes({ add_prefix_space: true }));
      file.added_tokens[1].rstrip = file.added_tokens[2].lstrip = true;
      const frame = { cls: ["<s>", 0], sep: ["</s>", 1], trim_offsets: true, add_prefix_space: true };
      return { ...file, post_processor: { type: "RobertaProcessing", ...frame } };
    },
    "Llama 3"() {
      const file = trainedByPeer({
        type: "Sequence",
        pretokenizers: [llamaSplit, bytes({ use_regex: false })],
      });
      const template = {
        type: "TemplateProcessing",
        single: [piece("SpecialToken", "<s>"), piece("Sequence", "A")],
        pair: [piece("Sequence", "A"), piece("Sequence", "B")],
        special_tokens: { "<s>": { id: "<s>", ids: [0], tokens: ["<s>"] } },
      };
      return {
        ...file,
        model: { ...file.model, ignore_merges: true, merges: file.model.merges.slice(0, 200) },
        post_processor: { type: "Sequence", processors: [bytes({ trim_offsets: false }), template] },
        truncation: { direction: "Left", max_length: 30, strategy: "LongestFirst", stride: 0 },
        padding: { strategy: "BatchLongest", direction: "Left", pad_to_multiple_of: 8, ...padding },
      };
    },
    "added tokens that overlap, and no splitting"() {
      const file = trainedByPeer(bytes({ use_regex: false }));
      const { vocab } = file.model;
      file.added_tokens.push(
        added(vocab.é, "é"),
        added(700, "  "),
        added(701, "   "),
        added(702, "€ ", { normalized: true }),
      );
      return {
        ...file,
        truncation: { direction: "Right", max_length: 40, strategy: "LongestFirst", stride: 0 },
        padding: { strategy: { Fixed: 20 }, direction: "Right", pad_to_multiple_of: null, ...padding },
      };
    },
    "characters, with unknown ones fused"() {
      const file = trainedByPeer({ type: "Whitespace" }, { end_of_word_suffix: "_" });
      return { ...file, model: { ...file.model, unk_token: "<unk>", fuse_unk: true } };
    },
  };

  test.each(Object.keys(files))("an import gives the same ids, also when saved or exported: %s", (name) => {
    const file = files[name]();
    const tokenizer = decodeTokenizer(encodeModel(importTokenizerJson(JSON.stringify(file))));
    const options = { truncate: Boolean(file.truncation), pad: Boolean(file.padding) };
    const ids = texts.map((text) => [...tokenizer.encode(text, options)]);
    expect(texts.map((text) => tokenizer.tokenize(text, options).map(({ id }) => id))).toEqual(ids);
    for (const json of [JSON.stringify(file), exportTokenizerJson(tokenizer)])
      expect(ids).toEqual(ask({ file: json, texts }).map((answer) => answer.ids));
  });

  test("offsets are trimmed as a file asks", () => {
    const file = JSON.stringify(files.RoBERTa());
    const sentences = ["the  low ab <mask> 2024", " the low", "日本 é"];
    const offsets = sentences.map((text) =>
      importTokenizerJson(file)
        .tokenize(text, { template: false })
        .map((token) => inCodePoints(text, token)),
    );
    expect(offsets).toEqual(ask({ file, texts: sentences }).map((answer) => answer.offsets.slice(1, -1)));
  });
});
