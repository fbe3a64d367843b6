import { messageOf, ModelFileError, quote } from "@woodchuck/core";
import * as v from "valibot";
import { BpeTokenizer } from "../bpe-tokenizer";
import { checkSettings, MERGE } from "../definition";
import { checkDecoder, readPostProcessor, readPreTokenizer } from "./pipeline";
import { checked, stagesOf, unsupported } from "./schema";
import { FileVocabulary } from "./vocabulary";

/** Opens the text or the bytes of a Hugging Face `tokenizer.json` with a BPE model. */
export function importTokenizerJson(json: string | Uint8Array): BpeTokenizer {
  const file = checked(v.looseObject({ model: v.looseObject({}) }), parse(json), "");
  const model = readModel(file.model);
  const [normalizer] = stagesOf(file.normalizer, "normalizer", "normalizers");
  if (normalizer) throw unsupported("the normalizer", normalizer.type);
  const splitting = readPreTokenizer(stagesOf(file.pre_tokenizer, "pre_tokenizer", "pretokenizers"));
  const template = readPostProcessor(stagesOf(file.post_processor, "post_processor", "processors"));
  const endOfWord = model.end_of_word_suffix;
  if (endOfWord && splitting.level === "byte") throw unsupported("end_of_word_suffix at byte level");
  checkDecoder(stagesOf(file.decoder, "decoder", "decoders"), splitting.level, endOfWord);

  const vocabulary = new FileVocabulary(model.vocab);
  const merges = vocabulary.readMerges(model.merges);
  const unknownId = model.unk_token === undefined ? undefined : vocabulary.idOf(model.unk_token);
  const addedTokens = readAddedTokens(file.added_tokens, vocabulary, merges, endOfWord);
  const settings = checkSettings(
    {
      ...splitting,
      ...template,
      endOfWord,
      unknownId,
      fuseUnknown: model.fuse_unk,
      wholeWords: model.ignore_merges,
      addedTokens,
      postProcessor: file.post_processor,
      truncation: file.truncation,
      padding: file.padding,
    },
    vocabulary.spellings.length,
  );
  const options = { level: settings.level, split: settings.split };
  return new BpeTokenizer(
    { settings, ...vocabulary.toBytes(settings), merges },
    { kind: "bpe", options, training: { importedFrom: "tokenizer.json" }, datasheet: {} },
  );
}

function parse(json: string | Uint8Array): unknown {
  try {
    const text = typeof json === "string" ? json : new TextDecoder("utf-8", { fatal: true }).decode(json);
    return JSON.parse(text.startsWith("\ufeff") ? text.slice(1) : text);
  } catch (error) {
    const cause = messageOf(error).replace(/[\s\p{Cc}]+/gu, " ");
    throw new ModelFileError(`the tokenizer is not valid JSON in UTF-8: ${cause}`, { cause: error });
  }
}

function readModel(model: Record<string, unknown>) {
  // The oldest files give no type.
  const type = checked(v.optional(v.string(), "BPE"), model.type, "model.type");
  if (type !== "BPE") throw unsupported("the model", type);
  for (const feature of ["byte_fallback", "dropout", "continuing_subword_prefix"])
    if (model[feature]) throw unsupported(feature);
  const schema = v.object({
    vocab: v.custom<Record<string, unknown>>((value) => value instanceof Object && !Array.isArray(value)),
    merges: v.custom<unknown[]>(Array.isArray),
    unk_token: v.pipe(
      v.nullish(v.string()),
      v.transform((token) => token ?? undefined),
    ),
    end_of_word_suffix: v.nullish(v.string(), ""),
    fuse_unk: v.nullish(v.boolean(), false),
    ignore_merges: v.nullish(v.boolean(), false),
  });
  return checked(schema, model, "model");
}

/** Also puts each added token in `vocabulary`, if the model does not list it. */
function readAddedTokens(listed: unknown, vocabulary: FileVocabulary, merges: Int32Array, endOfWord: string) {
  const flag = v.optional(v.boolean(), false);
  const schema = v.object({
    id: v.number(),
    content: v.string(),
    special: flag,
    single_word: flag,
    lstrip: flag,
    rstrip: flag,
    normalized: flag,
  });
  const isMerged = new Uint8Array(vocabulary.spellings.length);
  for (let at = 2; at < merges.length; at += MERGE) isMerged[merges[at]] = 1;
  return checked(v.nullish(v.array(schema), []), listed, "added_tokens").map(({ single_word, ...token }) => {
    const { id, content } = token;
    if (single_word) throw unsupported("single_word on the added token", content);
    const modelId = vocabulary.idOf(content);
    if (modelId === undefined) vocabulary.add(content, id);
    else if (modelId !== id) throw new ModelFileError(`${quote(content)} has two ids, ${modelId} and ${id}`);
    const inAlphabet = [...content.replace(endOfWord, "")].length === 1;
    return { ...token, ordinary: modelId !== undefined && (inAlphabet || isMerged[id] === 1) };
  });
}
