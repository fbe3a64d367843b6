import {
  checkControls,
  Checksum,
  type Controls,
  datasheetOptions,
  type Given,
  indices,
  option,
  type OptionSchema,
  type Resolved,
  resolveOptions,
  type Source,
  splitNotes,
  type TaggedSentence,
} from "@woodchuck/core";
import { encodeHeldOut, encodeTagged } from "../corpus/encode";
import type { EncodedColumn, TaggedCorpus } from "../corpus/tagged-corpus";
import { SplitLearner } from "../splitting/learn";
import { describeSettings } from "../features/options";
import { LatticeTagger } from "./lattice-tagger";
import { Lexicon } from "./lexicon";
import type { Scorer } from "./scorer";

/** The options of every tagger. A kind spreads them into its own, and may change their defaults. */
export const taggerOptions = {
  scheme: option.choice(
    "bioes",
    ["bioes", "iob2", "io", "none"],
    "how spans are tagged inside the model, which answers as the data does; none reads no spans",
  ),
  redact: option.flag(true, "keep e-mail addresses and runs of five or more digits out of the model"),
  ...datasheetOptions,
};

export type TaggerOptions<Schema extends OptionSchema> = Given<Schema> &
  Controls & { readonly dev?: Source<TaggedSentence> };

export interface TrainingJob<Schema extends OptionSchema> {
  readonly corpus: TaggedCorpus;
  /** Its words are numbered on from those of `corpus`. */
  readonly dev: TaggedCorpus | undefined;
  readonly options: Resolved<Schema>;
  readonly controls: Controls;
}

export interface Learned {
  readonly scorer: Scorer;
  /** Figures for the model's provenance. */
  readonly training?: Readonly<Record<string, unknown>>;
}

/** The start and end of every tagger's training. `learn` does what lies between. */
export async function trainTagger<Schema extends OptionSchema>(
  kind: string,
  schema: Schema,
  sentences: Source<TaggedSentence>,
  { onProgress, signal, dev: heldOut, ...given }: TaggerOptions<Schema>,
  learn: (job: TrainingJob<Schema>) => Learned | Promise<Learned>,
): Promise<LatticeTagger> {
  const controls = { onProgress, signal };
  checkControls(controls);
  const resolved = resolveOptions(schema, given);
  const { scheme, redact } = resolved as unknown as Resolved<typeof taggerOptions>;
  const encoding = { scheme, redact, ...controls };
  const splitting = new SplitLearner();
  const onSentence = (sentence: TaggedSentence) => sentence.columns?.length || splitting.add(sentence);
  const { written, ...corpus } = await encodeTagged(sentences, { ...encoding, onSentence });
  const dev = heldOut && (await encodeHeldOut(heldOut, corpus, encoding));
  const { scorer, training = {} } = await learn({ corpus, dev, options: resolved, controls });

  const { notes, options } = splitNotes(resolved);
  const datasheet = { ...describe(corpus, written), ...notes };
  const parts = {
    tagSet: corpus.tagSet,
    writtenTags: Array.from(indices(written.strings.size), (id) => written.strings.at(id)),
    lexicon: Lexicon.count(corpus.words, written, redact),
    splitter: splitting.finish(wordCounter(corpus.words), corpus.tags.length),
    columnCount: corpus.columns.length,
  };
  return new LatticeTagger({ kind, options: describeSettings(options), training, datasheet }, parts, scorer);
}

function wordCounter({ strings, ids }: EncodedColumn): (word: string) => number {
  const counts = new Int32Array(strings.size);
  for (const id of ids) counts[id]++;
  return (word) => counts[strings.idOf(word.normalize("NFC"))] ?? 0;
}

function describe({ starts, words, columns, tagSet }: TaggedCorpus, written: EncodedColumn) {
  const bytesOf = (ids: Int32Array) => new Uint8Array(ids.buffer, ids.byteOffset, ids.byteLength);
  const hash = new Checksum().update(bytesOf(starts));
  for (const { strings, ids } of [words, written, ...columns])
    hash.update(strings.toArrays().bytes).update(bytesOf(ids));
  return {
    tokens: words.ids.length,
    sentences: starts.length - 1,
    hash: hash.toString(),
    ...(tagSet.schemes && { scheme: tagSet.schemes.data }),
  };
}
