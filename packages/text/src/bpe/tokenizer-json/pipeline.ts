import * as v from "valibot";
import type { BpeSettings } from "../definition";
import { LLAMA3_PATTERN } from "../splitters";
import { checked, type Stage, unsupported } from "./schema";

type Splitting = Pick<BpeSettings, "level" | "split" | "prefixSpace">;
type Template = Pick<BpeSettings, "before" | "after" | "trimOffsets">;

const PRE_TOKENIZERS = ["ByteLevel", "Split", "Whitespace", "WhitespaceSplit"];

export function readPreTokenizer(stages: Stage[]): Splitting {
  const unknown = stages.find(({ type }) => !PRE_TOKENIZERS.includes(type));
  if (unknown) throw unsupported("the pre-tokenizer", unknown.type);
  const types = stages.map(({ type }) => type).join(" + ");
  const characters = { level: "character", prefixSpace: false } as const;
  if (types === "") return { ...characters, split: "none" };
  if (types === "Whitespace") return { ...characters, split: "punctuation" };
  if (types === "WhitespaceSplit") return { ...characters, split: "whitespace" };
  if (types !== "ByteLevel" && types !== "Split + ByteLevel") throw unsupported("the pre-tokenizer", types);

  const schema = v.object({ add_prefix_space: v.boolean(), use_regex: v.optional(v.boolean(), true) });
  const { add_prefix_space: prefixSpace, use_regex: useRegex } = checked(
    schema,
    stages.at(-1),
    "pre_tokenizer",
  );
  if (types === "ByteLevel") return { level: "byte", split: useRegex ? "gpt2" : "none", prefixSpace };
  const llama3 = v.object({
    pattern: v.object({ Regex: v.literal(LLAMA3_PATTERN) }),
    behavior: v.literal("Isolated"),
    invert: v.literal(false),
  });
  if (!v.is(llama3, stages[0]))
    throw unsupported('the pre-tokenizer "Split" with a rule other than Llama 3\'s');
  if (useRegex || prefixSpace)
    throw unsupported('use_regex or add_prefix_space after the pre-tokenizer "Split"');
  return { level: "byte", split: "llama3", prefixSpace };
}

export function readPostProcessor(stages: Stage[]): Template {
  const template: Template = { before: [], after: [], trimOffsets: "none" };
  let framed = false;
  for (const stage of stages) {
    if (stage.type === "ByteLevel" || stage.type === "RobertaProcessing") {
      if (stage.trim_offsets) template.trimOffsets = stage.add_prefix_space ? "inner" : "all";
      if (stage.type === "ByteLevel") continue;
    }
    if (framed) throw unsupported("a second template, in the post-processor", stage.type);
    Object.assign(template, readFrame(stage));
    framed = true;
  }
  return template;
}

function readFrame(stage: Stage): Pick<Template, "before" | "after"> {
  if (stage.type === "RobertaProcessing" || stage.type === "BertProcessing") {
    const token = v.tuple([v.string(), v.number()]);
    const { cls, sep } = checked(v.object({ cls: token, sep: token }), stage, "post_processor");
    return { before: [cls[1]], after: [sep[1]] };
  }
  if (stage.type !== "TemplateProcessing") throw unsupported("the post-processor", stage.type);
  const named = v.object({ id: v.string() });
  const schema = v.object({
    single: v.array(v.union([v.object({ SpecialToken: named }), v.object({ Sequence: named })])),
    special_tokens: v.custom<Record<string, unknown>>((value) => value instanceof Object),
  });
  const { single, special_tokens: specials } = checked(schema, stage, "post_processor");
  const parts: number[][] = [[]];
  for (const piece of single) {
    if ("Sequence" in piece) parts.push([]);
    else {
      const special = specials[piece.SpecialToken.id];
      const { ids } = checked(
        v.object({ ids: v.array(v.number()) }),
        special,
        "post_processor.special_tokens",
      );
      for (const id of ids) parts[parts.length - 1].push(id);
    }
  }
  if (parts.length !== 2)
    throw unsupported('a "TemplateProcessing" that does not hold the text exactly once');
  return { before: parts[0], after: parts[1] };
}

/** Decoding follows from the level and the mark, so a file's decoder need only agree with them. */
export function checkDecoder(stages: Stage[], level: BpeSettings["level"], endOfWord: string): void {
  for (const { type, suffix } of stages) {
    const agrees = level === "byte" ? type === "ByteLevel" : type === "BPEDecoder" && suffix === endOfWord;
    if (!agrees) throw unsupported(`a ${level}-level model with the decoder`, type);
  }
}
