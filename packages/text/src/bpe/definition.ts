import { ModelFileError, savedArray, type SavedModel } from "@woodchuck/core";
import * as v from "valibot";

export const MAX_TOKENS = 2 ** 24;

/** Finding added tokens takes up to the length of the text times the length of the longest. */
export const MAX_ADDED_LENGTH = 1024;

/** A merge is three ids: the left token, the right token, and the token that they make. */
export const MERGE = 3;

function settingsSchema(size: number) {
  const id = v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(size - 1));
  const length = v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(MAX_TOKENS));
  const direction = v.optional(v.picklist(["Left", "Right"]), "Right");
  const off = v.optional(v.boolean(), false);
  const addedToken = v.strictObject({
    id,
    content: v.pipe(v.string(), v.nonEmpty(), v.maxLength(MAX_ADDED_LENGTH)),
    special: v.boolean(),
    /** Whether it takes in the white space on its left, and on its right. */
    lstrip: off,
    rstrip: off,
    /** Such tokens are looked for only in the text that the others leave. */
    normalized: off,
    /** Whether it is also in the alphabet, or made by a merge. */
    ordinary: off,
  });
  return v.strictObject({
    level: v.picklist(["byte", "character"]),
    split: v.picklist(["gpt2", "llama3", "whitespace", "punctuation", "none"]),
    /** The mark on the last character of a word, or nothing. */
    endOfWord: v.optional(v.string(), ""),
    unknownId: v.optional(id),
    /** Whether a run of unknown characters is one token. */
    fuseUnknown: off,
    /** Whether a text that starts without a space gets one. */
    prefixSpace: off,
    /** Whether a word in the vocabulary is one token, whatever the merges would make of it. */
    wholeWords: off,
    addedTokens: v.array(addedToken),
    /** The template: the ids that go around every text. */
    before: v.optional(v.array(id), []),
    after: v.optional(v.array(id), []),
    /** Whether offsets leave out spaces. `inner` keeps a single space at the start of the text. */
    trimOffsets: v.optional(v.picklist(["none", "inner", "all"]), "none"),
    // The rest keep the form that they have in tokenizer.json, so that an export loses nothing.
    postProcessor: v.optional(v.unknown()),
    truncation: v.nullish(v.looseObject({ max_length: length, direction, strategy: v.string() })),
    padding: v.nullish(
      v.looseObject({
        strategy: v.union([v.literal("BatchLongest"), v.object({ Fixed: length })]),
        direction,
        pad_to_multiple_of: v.nullish(length),
        pad_id: id,
      }),
    ),
  });
}

export type BpeSettings = v.InferOutput<ReturnType<typeof settingsSchema>>;
export type AddedToken = BpeSettings["addedTokens"][number];

/** The bytes of every token: those of `id` run from `offsets[id]` up to `offsets[id + 1]`. An unused id has none. */
export interface TokenBytes {
  readonly bytes: Uint8Array;
  readonly offsets: Int32Array;
}

/** A BPE tokenizer as plain data. */
export interface BpeDefinition extends TokenBytes {
  readonly settings: BpeSettings;
  /** In order of rank. */
  readonly merges: Int32Array;
}

export const bytesOfToken = ({ bytes, offsets }: TokenBytes, id: number) =>
  bytes.subarray(offsets[id], offsets[id + 1]);

export function endsWith(bytes: Uint8Array, ending: Uint8Array): boolean {
  const start = bytes.length - ending.length;
  return start >= 0 && ending.every((byte, at) => bytes[start + at] === byte);
}

/** Checks the settings of a tokenizer of `size` tokens, and fills in the defaults. */
export function checkSettings(settings: unknown, size: number): BpeSettings {
  const { success, output, issues } = v.safeParse(settingsSchema(size), settings);
  if (success) return output;
  throw new ModelFileError(`the tokenizer's ${v.getDotPath(issues[0]) ?? "description"} is not valid`);
}

/** Every name starts with `bpe`, so that another model can spread these into its own settings and arrays. */
export function definitionToSaved({ settings, bytes, offsets, merges }: BpeDefinition) {
  return { settings: { bpe: settings }, arrays: { bpeBytes: bytes, bpeOffsets: offsets, bpeMerges: merges } };
}

export function definitionFromSaved(saved: SavedModel): BpeDefinition {
  const bytes = savedArray(saved, "bpeBytes", Uint8Array);
  const offsets = savedArray(saved, "bpeOffsets", Int32Array);
  const merges = savedArray(saved, "bpeMerges", Int32Array);
  const size = offsets.length - 1;
  let sound = offsets[0] === 0 && offsets[size] === bytes.length && merges.length % MERGE === 0;
  for (let id = 0; id < size; id++) sound &&= offsets[id] <= offsets[id + 1];
  for (let at = 0; at < merges.length; at++) sound &&= merges[at] >= 0 && merges[at] < size;
  if (!sound) throw new ModelFileError("the tokenizer's tokens or merges are damaged");
  return { settings: checkSettings(saved.settings.bpe, size), bytes, offsets, merges };
}
