import {
  DataError,
  type DecodeOptions,
  decodeUtf8,
  type EncodedToken,
  type EncodeOptions,
  IntList,
  type Provenance,
  type SavedModel,
  type TokenDecoder,
  type Tokenizer,
  Utf8Buffer,
} from "@woodchuck/core";
import { Subwords } from "../preprocessing/subwords";
import { spellBytes } from "./byte-spelling";
import { BpeDecoder, checkId } from "./decoder";
import {
  type BpeDefinition,
  bytesOfToken,
  definitionFromSaved,
  definitionToSaved,
  MERGE,
} from "./definition";
import { Encoder, type Job } from "./encoding/encoder";
import { layoutOf, lengthOf } from "./encoding/layout";
import { trimSpans, widenToCharacters } from "./encoding/offsets";
import { redactedDefinition } from "./redaction";

/** A longer text gets buffers of its own, so that the tokenizer does not keep their memory. */
const LONGEST_SHARED_TEXT = 2 ** 20;

const newBuffers = () => ({ text: new Utf8Buffer(), ids: new IntList() });

/** Byte-pair encoding (Sennrich et al. 2016), over bytes or over characters. */
export class BpeTokenizer implements Tokenizer {
  readonly family = "tokenizer";
  readonly size: number;
  readonly mergeCount: number;
  readonly specialTokens: ReadonlyMap<string, number>;
  readonly unknownId: number | undefined;
  private readonly specialIds: ReadonlySet<number>;
  private readonly addedContents: ReadonlyMap<number, string>;
  private readonly buffers = newBuffers();
  private readonly encoder: Encoder;

  constructor(
    readonly definition: BpeDefinition,
    readonly provenance: Provenance,
  ) {
    const { addedTokens, unknownId } = definition.settings;
    const specials = addedTokens.filter(({ special }) => special);
    this.size = definition.offsets.length - 1;
    this.mergeCount = definition.merges.length / MERGE;
    this.specialTokens = new Map(specials.map(({ content, id }) => [content, id]));
    this.unknownId = unknownId;
    this.encoder = new Encoder(definition);
    this.specialIds = new Set(this.specialTokens.values());
    this.addedContents = new Map(addedTokens.map(({ id, content }) => [id, content]));
  }

  /** Also opens a tokenizer whose saved settings and arrays were spread into another model's. */
  static fromSaved(this: void, saved: SavedModel): BpeTokenizer {
    return new BpeTokenizer(definitionFromSaved(saved), saved.provenance);
  }

  toSaved(): SavedModel {
    return { structure: "bpe", provenance: this.provenance, ...definitionToSaved(this.definition) };
  }

  /** This tokenizer without the tokens that spell addresses and long numbers. The other ids stay. */
  redacted(): BpeTokenizer {
    const definition = redactedDefinition(this.definition);
    return definition === this.definition ? this : new BpeTokenizer(definition, this.provenance);
  }

  /** How a `Preprocessor` splits text with this tokenizer. */
  subwords(): Subwords {
    return new Subwords(this);
  }

  encode(text: string, options: EncodeOptions = {}): Int32Array {
    const { ids } = this.encodeText(text, options);
    const layout = layoutOf(ids.length, this.definition.settings, options);
    const { before, first, last, after } = layout;
    if (before.length + after.length === 0) return ids.items.slice(first, last);
    const all = new Int32Array(lengthOf(layout));
    all.set(before);
    all.set(ids.items.subarray(first, last), before.length);
    all.set(after, all.length - after.length);
    return all;
  }

  tokenize(text: string, options: EncodeOptions = {}): EncodedToken[] {
    const { settings } = this.definition;
    const spanList = new IntList();
    const { text: utf8, ids } = this.encodeText(text, options, spanList);
    const spans = spanList.view();
    if (utf8.length !== text.length) widenToCharacters(spans, utf8.bytes, utf8.length);
    trimSpans(spans, text, settings.trimOffsets);
    const { before, first, last, after } = layoutOf(ids.length, settings, options);
    const tokens: EncodedToken[] = [];
    const add = (id: number, start: number, end: number) =>
      tokens.push({ id, text: text.slice(start, end), start, end });
    for (const id of before) add(id, 0, 0);
    for (let token = first; token < last; token++)
      add(ids.items[token], spans[2 * token], spans[2 * token + 1]);
    for (const id of after) add(id, text.length, text.length);
    return tokens;
  }

  /**
   * Appends the ids of the whole characters from `start` up to `end` to `ids`, and the start and end
   * byte of each to `spans`. It adds no template, and makes no strings.
   */
  encodeBytes(text: Utf8Buffer, start: number, end: number, ids: IntList, spans?: IntList): void {
    this.encoder.encodeRange({ text, ids, spans }, start, end);
  }

  decode(ids: Iterable<number>, { specialTokens = true }: DecodeOptions = {}): string {
    const decoder = new BpeDecoder(this.definition, this.specialIds, specialTokens);
    for (const id of ids) decoder.append(id);
    return decoder.end();
  }

  decoder({ specialTokens = true }: DecodeOptions = {}): TokenDecoder {
    return new BpeDecoder(this.definition, this.specialIds, specialTokens);
  }

  /** At byte level, each byte is one character, as in GPT-2: a space is `Ġ`. */
  tokenAt(id: number): string {
    checkId(this.definition, id);
    const spell = this.definition.settings.level === "byte" ? spellBytes : decodeUtf8;
    return this.addedContents.get(id) ?? spell(bytesOfToken(this.definition, id));
  }

  /** The pairs that are merged, first to last. */
  merges(): [left: string, right: string][] {
    const { merges } = this.definition;
    return Array.from({ length: this.mergeCount }, (_, rank) => [
      this.tokenAt(merges[MERGE * rank]),
      this.tokenAt(merges[MERGE * rank + 1]),
    ]);
  }

  private encodeText(string: string, { specialTokens = true }: EncodeOptions, spans?: IntList): Job {
    if (typeof string !== "string") throw new DataError(`a tokenizer takes a string, not ${typeof string}`);
    const { text, ids } = string.length > LONGEST_SHARED_TEXT ? newBuffers() : this.buffers;
    const job = { text, ids, spans };
    ids.clear();
    this.encoder.encodeString(job, string, specialTokens);
    return job;
  }
}
