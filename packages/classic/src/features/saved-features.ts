import {
  type Arrays,
  decodeUtf8,
  encodeUtf8,
  ModelFileError,
  pickOptions,
  quote,
  type SavedModel,
  type StringTable,
  unpackNumbers,
} from "@woodchuck/core";
import { type BpeTokenizer, type Preprocessing, Preprocessor } from "@woodchuck/text";
import { type Block, type BlockPlan, COUNTED_KINDS, type CountedKind } from "./block";
import { CountedBlock } from "./counts/counted-block";
import type { ExtractorSettings } from "./counts/extractor";
import { numberingFor } from "./counts/kinds";
import type { TokenizedLexicon } from "./counts/lexicon";
import { countingOptions } from "./counts/options";
import type { FieldPlan } from "./document-reader";
import { FunctionBlock } from "./measures/function-block";
import type { EmbeddedModel } from "./measures/model-sources";
import { fieldSource, VectorBlock, type VectorSource } from "./measures/vector-block";
import { StringNumbering } from "./numbering/string-numbering";
import type { FeatureFunction } from "./options";
import { damaged, nested, packStrings, savedBytes, unpackStrings, within } from "./packing";

/** All that a featurizer is made of. */
export interface FeatureParts {
  readonly preprocessing: Preprocessing;
  readonly settings: ExtractorSettings;
  readonly fields: readonly FieldPlan[];
  readonly blocks: readonly Block[];
  readonly models: readonly EmbeddedModel[];
  /** With `rareClass`, each text field's words that are not rare. */
  readonly commonWords: readonly (StringTable | undefined)[];
}

/** What a file cannot hold. */
export interface FeatureContext {
  /** The functions that the model was trained with, by name. */
  readonly functions?: Readonly<Record<string, FeatureFunction>>;
  /** `embeddedParts`, for a model that holds a BPE tokenizer or other models. Without it, a bundle is far smaller. */
  readonly parts?: PartLoaders;
}

export interface PartLoaders {
  tokenizer(saved: SavedModel): BpeTokenizer;
  model(file: Uint8Array, context: FeatureContext): EmbeddedModel;
}

function partLoaders({ parts }: FeatureContext, held: string): PartLoaders {
  if (parts) return parts;
  throw new ModelFileError(
    `the classifier holds ${held}; import embeddedParts from @woodchuck/classic, and open it with { parts: embeddedParts }`,
  );
}

/** Leaves out the lexicon and the models that only empty blocks would use. */
export function saveParts(parts: FeatureParts): Pick<SavedModel, "settings" | "arrays"> {
  const { phrases, ...settings } = parts.settings;
  const preprocessing = new Preprocessor(parts.preprocessing).toSaved();
  const arrays = { ...preprocessing.arrays };
  parts.blocks.forEach((block, index) => {
    const { kind, source } = block.plan;
    Object.assign(arrays, nested(`features.${index}`, block.toArrays()));
    if (block.size === 0) return;
    if (kind === "lexicon") arrays.lexicon ??= encodeUtf8(JSON.stringify(phrases));
    if (kind === "model") arrays[`models.${source}`] ??= parts.models[Number(source)].toBytes();
  });
  parts.commonWords.forEach((words, field) => {
    if (words) Object.assign(arrays, nested(`common.${field}`, packStrings(words)));
  });
  const features = { ...settings, fields: parts.fields, blocks: parts.blocks.map(({ plan }) => plan) };
  return { settings: { ...preprocessing.settings, features }, arrays };
}

export function loadParts(saved: SavedModel, context: FeatureContext): FeatureParts {
  const { arrays } = saved;
  const features = (saved.settings.features ?? {}) as Record<string, unknown>;
  const { fields, blocks: plans } = features;
  if (!isListOf(fields, isFieldPlan) || fields.length === 0 || !isListOf(plans, isObject)) throw damaged();
  const { tokenizer } = saved.settings;
  const preprocessing = Preprocessor.fromOptions({
    ...saved.settings,
    tokenizer: tokenizer === "bpe" ? partLoaders(context, "a BPE tokenizer").tokenizer(saved) : tokenizer,
  }).settings;
  const settings = { ...pickOptions(countingOptions, features), phrases: loadLexicon(arrays) };
  const commonWords = fields.map(({ length }, field) =>
    preprocessing.rareClass && length === undefined
      ? unpackStrings(within(`common.${field}`, arrays))
      : undefined,
  );
  const models: EmbeddedModel[] = [];
  const modelAt = (index: number) =>
    (models[index] ??= partLoaders(context, "another model").model(
      savedBytes(arrays, `models.${index}`).slice(),
      context,
    ));

  const blocks = (plans as BlockPlan[]).map((plan, index): Block => {
    const own = within(`features.${index}`, arrays);
    const { kind, field = -1, source } = plan;
    if (plan.field !== undefined && !(Number.isInteger(field) && field in fields)) throw damaged();
    const length = fields[field]?.length;
    const isText = field in fields && length === undefined;
    if (isCounted(kind) && isText)
      return new CountedBlock({ kind, field }, settings, numberingFor(kind, settings.hashBits, own));
    if (kind === "vector" && length !== undefined)
      return loadVector(plan, own, () => fieldSource(field, length));
    if (kind === "model" && typeof source === "number")
      return loadVector(plan, own, () => modelAt(source).source(plan));
    if (kind === "function" && typeof source === "string") return loadFunction(plan, source, own, context);
    throw damaged();
  });
  return { preprocessing, settings, fields, blocks, models, commonWords };
}

function loadVector(plan: BlockPlan, arrays: Arrays, open: () => VectorSource): Block {
  const positions = unpackNumbers(arrays, "positions");
  const source = positions.length === 0 ? fieldSource(0, 0) : open();
  if (positions.some((position) => position >= source.length)) throw damaged();
  return new VectorBlock(plan, source, positions);
}

function loadFunction(
  plan: BlockPlan,
  name: string,
  arrays: Arrays,
  { functions = {} }: FeatureContext,
): Block {
  const names = new StringNumbering(unpackStrings(arrays), false);
  const measure = functions[name];
  if (names.size === 0 || (Object.hasOwn(functions, name) && typeof measure === "function"))
    return new FunctionBlock(plan, measure, names);
  throw new ModelFileError(
    `the model was trained with the function ${quote(name)}; load it in code, with { functions: { ${quote(name)}: ... } }`,
  );
}

function loadLexicon(arrays: Arrays): TokenizedLexicon {
  if (!arrays.lexicon) return [];
  let lexicon: unknown;
  try {
    lexicon = JSON.parse(decodeUtf8(savedBytes(arrays, "lexicon")));
  } catch {
    throw damaged();
  }
  const isPhrase = (value: unknown): value is string[] => isListOf(value, isString) && value.length > 0;
  const isCategory = (value: unknown): value is [string, string[][]] =>
    Array.isArray(value) && isString(value[0]) && isListOf(value[1], isPhrase);
  if (isListOf(lexicon, isCategory)) return lexicon;
  throw damaged();
}

const isCounted = (kind: string): kind is CountedKind => COUNTED_KINDS.includes(kind as CountedKind);
const isString = (value: unknown) => typeof value === "string";
const isObject = (value: unknown) => typeof value === "object" && value !== null;

function isListOf<Item>(value: unknown, fits: (item: unknown) => item is Item): value is Item[] {
  return Array.isArray(value) && value.every(fits);
}

function isFieldPlan(value: unknown): value is FieldPlan {
  if (!isObject(value)) return false;
  const { name = "", length = 0 } = value as FieldPlan;
  return isString(name) && Number.isInteger(length) && length >= 0;
}
