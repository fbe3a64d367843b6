import { type LanguageModel, OptionError, type TokenVocabulary } from "@woodchuck/core";
import { Preprocessor } from "@woodchuck/text";
import { LanguageVocabulary } from "./language-vocabulary";
import type { VocabularySettings } from "./options";

/** How a model in training turns text into its tokens. */
export interface Preparation {
  readonly preprocessor: Preprocessor;
  readonly unknownClasses: boolean;
  /** The only words to know, spelled as the preprocessor gives them. */
  readonly fixed?: ReadonlySet<string>;
}

export function preparationFor(settings: VocabularySettings): Preparation {
  const { vocabulary, unknownClasses = false } = settings;
  if (vocabulary && (settings.minCount > 1 || settings.vocabSize !== undefined))
    throw new OptionError("a fixed `vocabulary` cannot go with `minCount` or `vocabSize`");
  if (vocabulary && "family" in vocabulary) return inherited(vocabulary, settings);
  // A language model can recite its text, so it redacts. Text split at white space has been
  // prepared already, and must give the same tokens as in other tools, so it is left as it is.
  const isRaw = settings.tokenizer !== "whitespace";
  const { redact = isRaw, straightenQuotes = isRaw } = settings;
  const preprocessor = Preprocessor.fromOptions({ ...settings, redact, straightenQuotes }, true);
  // BPE tokens are listed as the tokenizer spells them, which normalising would undo.
  const spelled = (word: string) =>
    typeof preprocessor.settings.tokenizer === "string" ? preprocessor.word(word) : word;
  return { preprocessor, unknownClasses, fixed: vocabulary && new Set(vocabulary.map(spelled)) };
}

/** A model's tokens turn up only in text that is prepared as its own was. */
function inherited({ vocabulary }: LanguageModel, settings: VocabularySettings): Preparation {
  if (!(vocabulary instanceof LanguageVocabulary))
    throw new OptionError(
      "the `vocabulary` model does not say how it prepares text; give a list of its words",
    );
  const { preprocessor: theirs, hasUnknownClasses, size } = vocabulary;
  const given = Object.entries(settings).filter(([, value]) => value !== undefined);
  const preprocessor = Preprocessor.fromOptions({ ...theirs.settings, ...Object.fromEntries(given) }, true);
  const { unknownClasses = hasUnknownClasses } = settings;
  const conflict =
    unknownClasses === hasUnknownClasses ? differingOption(preprocessor, theirs) : "unknownClasses";
  if (conflict) {
    throw new OptionError(
      `the \`vocabulary\` model was trained with another setting of \`${conflict}\`; leave it out to take the model's, or give a list of words`,
    );
  }
  const fixed = new Set(Array.from({ length: size }, (_, id) => vocabulary.tokenAt(id)));
  return { preprocessor, unknownClasses, fixed };
}

/** An option by which two vocabularies are known to prepare text differently. */
export function differenceInPreparation(first: TokenVocabulary, second: TokenVocabulary): string | undefined {
  if (!(first instanceof LanguageVocabulary && second instanceof LanguageVocabulary)) return undefined;
  return differingOption(first.preprocessor, second.preprocessor);
}

function differingOption(first: Preprocessor, second: Preprocessor): string | undefined {
  const [ours, theirs] = [first, second].map(
    ({ settings: { tokenizer, ...rest } }): Record<string, unknown> => ({
      // The tokenizer comes first, as other defaults follow from it.
      tokenizer:
        typeof tokenizer === "string" ? tokenizer : { ...tokenizer.toSaved(), provenance: undefined },
      ...rest,
    }),
  );
  return Object.keys(ours).find((name) => !isSame(ours[name], theirs[name]));
}

function isSame(first: unknown, second: unknown): boolean {
  if (typeof first !== "object" || typeof second !== "object" || !first || !second) return first === second;
  const [ours, theirs] = [first, second] as Record<string, unknown>[];
  if (ArrayBuffer.isView(first))
    return ours.length === theirs.length && (first as Uint8Array).every((value, at) => value === theirs[at]);
  return Object.keys({ ...ours, ...theirs }).every((key) => isSame(ours[key], theirs[key]));
}
