import { ModelFileError, savedArray, type SavedModel, wordsFromSaved, wordsToArrays } from "@woodchuck/core";
import * as v from "valibot";
import { MAX_TAGS, TagSet } from "../corpus/tag-set";
import { parseTag, SCHEMES } from "../spans/schemes";
import { TextSplitter } from "../splitting/splitter";
import { Lexicon } from "./lexicon";

/** What every tagger holds besides its scorer. */
export interface TaggerParts {
  readonly tagSet: TagSet;
  /** The tags as the data spells them. */
  readonly writtenTags: readonly string[];
  readonly lexicon: Lexicon;
  readonly splitter: TextSplitter;
  readonly columnCount: number;
}

const settingsSchema = () =>
  v.object({
    tags: v.pipe(v.array(v.string()), v.minLength(1), v.maxLength(MAX_TAGS)),
    writtenTags: v.array(v.string()),
    schemes: v.optional(v.object({ data: v.picklist(SCHEMES), learned: v.picklist(SCHEMES) })),
    columnCount: v.pipe(v.number(), v.integer(), v.minValue(0)),
    redact: v.boolean(),
  });

export function partsToSaved({ tagSet, writtenTags, lexicon, splitter, columnCount }: TaggerParts) {
  const { settings, arrays } = splitter.toSaved();
  const { names: tags, schemes } = tagSet;
  return {
    settings: {
      ...settings,
      tagger: { tags, writtenTags, ...(schemes && { schemes }), columnCount, redact: lexicon.redact },
    },
    arrays: { ...arrays, ...wordsToArrays(lexicon.words), "tagger.commonestTags": lexicon.commonestTags },
  };
}

export function partsFromSaved(saved: SavedModel): TaggerParts {
  const damaged = () => new ModelFileError("the tagger's tags or settings are damaged");
  const settings = v.safeParse(settingsSchema(), saved.settings.tagger);
  if (!settings.success) throw damaged();
  const { tags, writtenTags, schemes, columnCount, redact } = settings.output;
  const words = wordsFromSaved(saved);
  const commonest = savedArray(saved, "tagger.commonestTags", Int32Array, words.size + 1);
  if (commonest.some((tag) => tag < 0 || tag >= writtenTags.length)) throw damaged();
  if (schemes && !tags.every(parseTag)) throw damaged();
  const lexicon = new Lexicon(words, commonest, redact);
  return {
    tagSet: new TagSet(tags, schemes),
    writtenTags,
    lexicon,
    splitter: TextSplitter.fromSaved(saved),
    columnCount,
  };
}
