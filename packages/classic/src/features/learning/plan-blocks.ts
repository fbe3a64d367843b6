import { DataError, LimitError, OptionError, quote, quoteList } from "@woodchuck/core";
import type { Preprocessor } from "@woodchuck/text";
import { type Block, COUNTED_KINDS, type CountedKind } from "../block";
import { CountedBlock } from "../counts/counted-block";
import type { ExtractorSettings } from "../counts/extractor";
import type { TokenizedLexicon } from "../counts/lexicon";
import type { FieldPlan } from "../document-reader";
import { FunctionBlock } from "../measures/function-block";
import type { EmbeddedModel } from "../measures/model-sources";
import { fieldSource, VectorBlock } from "../measures/vector-block";
import type { FeatureModel, FeatureSettings, Lexicon } from "../options";

/** Matching takes this many steps a token at worst. */
const LONGEST_PHRASE = 100;

export function checkSettings({
  chars,
  minChars,
  hashBits,
  rareClass,
  negation,
  negators,
}: FeatureSettings): void {
  if (chars > 0 && minChars > chars)
    throw new OptionError(`\`minChars\` is ${minChars}, which is more than \`chars\``);
  if (hashBits !== undefined && rareClass)
    throw new OptionError("`rareClass` needs a vocabulary, and `hashBits` stores none; give one of them");
  if (negators !== undefined && !negation)
    throw new OptionError("`negators` has no effect without `negation`");
}

/** Phrases get the preprocessing that texts get, so that they match and hold nothing that redaction removes. */
export function tokenizeLexicon(lexicon: Lexicon, preprocessor: Preprocessor): TokenizedLexicon {
  // A BPE tokenizer spells a word in running text with the space before it.
  const lead = typeof preprocessor.settings.tokenizer === "string" ? "" : " ";
  const tokensOf = (phrase: string) => {
    const tokens = preprocessor.tokenize(lead + phrase).map(({ text }) => text);
    if (tokens.length <= LONGEST_PHRASE) return tokens;
    throw new LimitError(`the \`lexicon\` entry ${quote(phrase)} has over ${LONGEST_PHRASE} tokens`);
  };
  return Object.entries(lexicon).map(([category, phrases]) => [
    category,
    phrases.map(tokensOf).filter((tokens) => tokens.length > 0),
  ]);
}

/** The blocks of a new featurizer: each field's own, then the models', then the functions'. */
export function planBlocks(
  fields: readonly FieldPlan[],
  settings: ExtractorSettings,
  models: readonly EmbeddedModel[],
  functions: FeatureSettings["functions"] = {},
): Block[] {
  const wanted: Record<CountedKind, boolean> = {
    words: settings.order >= 1,
    ngrams: settings.order >= 2,
    chars: settings.chars > 0,
    pairs: settings.pairs,
    shapes: settings.shapes,
    lexicon: settings.phrases.length > 0,
  };
  const blocks = [
    ...fields.flatMap(({ length }, field): Block[] =>
      length === undefined
        ? COUNTED_KINDS.filter((kind) => wanted[kind]).map(
            (kind) => new CountedBlock({ kind, field }, settings),
          )
        : [new VectorBlock({ kind: "vector", field }, fieldSource(field, length))],
    ),
    ...models.flatMap((embedded, source) =>
      inputsOf(embedded.model, fields).map((field) => {
        const plan = { kind: "model", field, source } as const;
        return new VectorBlock(plan, embedded.source(plan));
      }),
    ),
    ...Object.entries(functions).map(
      ([source, measure]) => new FunctionBlock({ kind: "function", source }, measure),
    ),
  ];
  if (blocks.length > 0) return blocks;
  throw new OptionError("`order` is 0 and no other features are asked for");
}

/** A classifier with named fields reads the whole document. Any other model reads each text. */
function inputsOf(model: FeatureModel, fields: readonly FieldPlan[]): (number | undefined)[] {
  if (model.family === "classifier" && model.fields) {
    const missing = model.fields.filter((needed) => !fields.some(({ name }) => name === needed));
    if (missing.length === 0) return [undefined];
    if (model.fields.length > 1)
      throw new DataError(`the \`featureModel\` reads fields that the data lacks: ${quoteList(missing)}`);
  }
  const texts = fields.flatMap(({ length }, field) => (length === undefined ? [field] : []));
  if (texts.length > 0) return texts;
  if (model.family === "classifier") return fields.map((_, field) => field);
  throw new DataError("word vectors as a `featureModel` need a text, and the data has only numbers");
}
