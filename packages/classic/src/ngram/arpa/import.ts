import {
  type Controls,
  DataError,
  IntList,
  LimitError,
  ProgressMeter,
  quote,
  type Source,
  StringTable,
  UNKNOWN,
} from "@woodchuck/core";
import { START_ID, UNKNOWN_ID } from "../../language/vocabulary/special-tokens";
import { NgramModel } from "../model/ngram-model";
import { TrieBuilder } from "../model/trie-builder";
import { MAX_ORDER } from "../options";
import { LineScanner } from "./line-scanner";
import { vocabularyOf } from "./listed-words";

const PIECE_BYTES = 2 ** 20;
const BACKSLASH = 0x5c;
/** What KenLM gives unknown words under a model without `<unk>`. */
const LOG10_MISSING_UNKNOWN = -100;

/** Reads an ARPA file, as KenLM, SRILM, IRSTLM and their like write it. */
export async function importArpa(
  file: Uint8Array | Source<Uint8Array>,
  controls: Controls = {},
): Promise<NgramModel> {
  const reader = new ArpaReader((message) => controls.onProgress?.({ type: "note", message }));
  const meter = new ProgressMeter(controls, "reading", "bytes");
  for await (const chunk of file instanceof Uint8Array ? [file] : file) {
    for (let at = 0; at < chunk.length; at += PIECE_BYTES) {
      const piece = chunk.subarray(at, at + PIECE_BYTES);
      reader.push(piece);
      if (meter.advance(piece.length)) await meter.pause();
    }
  }
  return reader.finish();
}

class ArpaReader {
  private readonly lines = new LineScanner();
  private part: "preamble" | "counts" | "rows" | "ended" = "preamble";
  private readonly declared: number[] = [];
  /** The order of the current section, and its rows so far. */
  private order = 0;
  private rows = 0;
  private positives = 0;
  /** The unigrams wait until all are known, as the vocabulary numbers them differently. */
  private readonly listed = new StringTable();
  private readonly unigrams: number[] = [];
  private built: (ReturnType<typeof vocabularyOf> & { builder: TrieBuilder }) | undefined;
  private readonly words = new IntList();
  private readonly ids = new IntList();

  constructor(private readonly note: (message: string) => void) {}

  push(chunk: Uint8Array): void {
    const { lines } = this;
    if (this.part !== "ended") lines.push(chunk);
    while (this.part !== "ended" && lines.next()) {
      if (lines.fieldCount === 0) continue;
      if (this.part === "preamble") this.readPreamble();
      else if (lines.firstByte() === BACKSLASH) this.readHeading();
      else if (this.part === "counts") this.readCount();
      else this.readRow();
    }
  }

  finish(): NgramModel {
    const { lines, positives } = this;
    // The last line may lack its end. If it is not the closing one, it may be half a row.
    if (this.part === "rows") {
      lines.push(Uint8Array.of(0x0a));
      if (lines.next() && lines.toString().toLowerCase() === "\\end\\") this.readHeading();
    }
    if (this.part === "preamble") throw new DataError("this is not an ARPA file: it has no \\data\\ line");
    if (this.part !== "ended") throw lines.fault("the file is cut short: it stops before \\end\\");
    if (positives > 0) this.note(`${positives} log-probabilities were above 0, and were taken as 0`);
    const { vocabulary, builder } = this.built ?? this.settleWords();
    const provenance = {
      kind: "arpa",
      options: { order: this.declared.length },
      training: {},
      datasheet: {},
    };
    return new NgramModel(vocabulary, builder.finish(vocabulary), provenance);
  }

  private readPreamble(): void {
    const { lines } = this;
    const line = lines.toString().replace(/^\ufeff/, "");
    if (line.toLowerCase() === "\\data\\") this.part = "counts";
    else if (/^[iq]ARPA\b/.test(line))
      throw lines.fault("this is IRSTLM's own format; convert it with compile-lm --text=yes");
    else if (line.startsWith("mmap lm http"))
      throw new DataError("this is one of KenLM's binary files; give the ARPA file that it was built from");
  }

  private readCount(): void {
    const { lines, declared } = this;
    const [, order, count] = /^ngram ?(\d+) ?= ?(\d+)$/i.exec(lines.toString()) ?? [];
    if (Number(order) !== declared.length + 1)
      throw lines.fault(`expected "ngram ${declared.length + 1}=<count>", not ${quote(lines.toString())}`);
    if (declared.push(Number(count)) > MAX_ORDER)
      throw new LimitError(`the model's order is over ${MAX_ORDER}, the limit`);
  }

  private readHeading(): void {
    const { lines, declared, order, rows } = this;
    if (declared.length === 0) throw lines.fault('expected "ngram 1=<count>" after \\data\\');
    if (order > 0 && rows !== declared[order - 1])
      throw lines.fault(`the header promises ${declared[order - 1]} ${order}-grams, but there are ${rows}`);
    const heading = lines.toString().toLowerCase();
    // Some writers leave out the headings of empty orders at the top.
    if (heading === "\\end\\" && order > 0 && declared.slice(order).every((count) => count === 0)) {
      this.part = "ended";
      return;
    }
    const expected = order < declared.length ? `\\${order + 1}-grams:` : "\\end\\";
    if (heading !== expected) throw lines.fault(`expected ${expected}, not ${quote(lines.toString())}`);
    [this.part, this.order, this.rows] = ["rows", order + 1, 0];
  }

  private readRow(): void {
    const { lines, order, words, ids } = this;
    const { fieldCount, spans } = lines;
    if (fieldCount !== order + 1 && fieldCount !== order + 2) {
      const shape = `a log-probability, ${order === 1 ? "a word" : `${order} words`} and perhaps a backoff`;
      throw lines.fault(`expected ${shape}, not ${quote(lines.toString())}`);
    }
    this.rows++;
    const written = lines.number(0);
    // IRSTLM rounds some probabilities to over 1.
    if (written > 0) this.positives++;
    const log10Probability = Math.min(written, 0);
    const log10Backoff = fieldCount > order + 1 ? lines.number(order + 1) : 0;

    words.clear();
    for (let at = 2; at < 2 * (order + 1); at++) words.push(spans.items[at]);
    ids.clear();
    this.listed.lookUpAll(lines.text, words, order === 1, ids);
    const { items } = ids;
    if (order === 1) {
      if (this.listed.size < this.rows)
        throw lines.fault(`the word ${quote(lines.field(1))} is listed twice`);
      this.unigrams.push(log10Probability, log10Backoff);
      return;
    }
    const built = (this.built ??= this.settleWords());
    for (let at = 0; at < order; at++) {
      if (items[at] === UNKNOWN)
        throw lines.fault(`the word ${quote(lines.field(at + 1))} is not among the 1-grams`);
      items[at] = built.ids[items[at]];
    }
    built.builder.add(order, items, log10Probability, log10Backoff);
  }

  private settleWords() {
    const { listed, unigrams } = this;
    if (listed.idOf("</s>") === UNKNOWN)
      throw new DataError("the 1-grams lack </s>, so no sentence could end");
    const { vocabulary, ids } = vocabularyOf(listed);
    const builder = new TrieBuilder(this.declared.length);
    ids.forEach((id, row) =>
      builder.add(1, [id], id === START_ID ? -Infinity : unigrams[2 * row], unigrams[2 * row + 1]),
    );
    if (!ids.includes(UNKNOWN_ID)) {
      this.note(`the model has no <unk>, so unknown words get the log-probability ${LOG10_MISSING_UNKNOWN}`);
      builder.add(1, [UNKNOWN_ID], LOG10_MISSING_UNKNOWN);
    }
    return { vocabulary, ids, builder };
  }
}
