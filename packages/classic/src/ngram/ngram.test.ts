import { decodeModel, encodeModel, type ProgressEvent, Random } from "@woodchuck/core";
import { trainBpe } from "@woodchuck/text";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { TextbookNgrams } from "../../test/textbook-ngrams";
import { NgramModel, ngramLoaders } from "./model/ngram-model";
import { TrieBuilder } from "./model/trie-builder";
import type { NgramOptions } from "./options";
import { trainNgram } from "./train";

const C = ["red fox runs", "red hen sits", "old fox sits"];

const train = (lines: string[], options: NgramOptions) =>
  trainNgram(lines, { tokenizer: "whitespace", ...options });
const idOf = ({ vocabulary }: NgramModel, word: string) => Math.max(vocabulary.idOf(word), 0);
const stateAfter = (model: NgramModel, words: string[]) =>
  words.reduce((state, word) => model.advance(state, idOf(model, word)).state, model.start());
const probability = (model: NgramModel, context: string[], word: string) =>
  10 ** model.advance(stateAfter(model, context), idOf(model, word)).log10Probability;

const sentences = (words: string) => fc.array(fc.constantFrom(...words), { minLength: 1, maxLength: 9 });
const texts = fc.array(
  sentences("aaabbcde").map((words) => words.join(" ")),
  { minLength: 1, maxLength: 25 },
);
const orders = fc.integer({ min: 1, max: 9 });
const queries = sentences("aaabbcdez");
const smoothings = fc.constantFrom<NgramOptions>(
  {},
  { prune: "1" },
  { smoothing: "kneser-ney" },
  { smoothing: "add-k", k: 0.3 },
  { smoothing: "add-k", prune: "1" },
  { smoothing: "mle" },
  { smoothing: "interpolation", dev: ["a b z a", "c a"] },
  { smoothing: "stupid-backoff" },
);

describe("worked examples", () => {
  it("backs off fully from an unseen context", async () => {
    const model = await train(C, { order: 3, smoothing: "kneser-ney" });
    expect(probability(model, ["old", "hen"], "sits")).toBe(probability(model, ["owl", "hen"], "sits"));
    expect(probability(model, ["old", "hen"], "sits")).toBeGreaterThan(probability(model, ["owl"], "sits"));
  });

  it("gives the Kneser-Ney bigram probabilities", async () => {
    const model = await train(C, { order: 2, smoothing: "kneser-ney", discount: 0.75 });
    expect(probability(model, ["red"], "owl")).toBeCloseTo(0.04921875, 7);
    expect(probability(model, ["red"], "fox")).toBeCloseTo(0.26796875, 7);
  });

  it("falls back on fixed discounts, and says so", async () => {
    const events: ProgressEvent[] = [];
    const model = await train(C, { order: 3, onProgress: (event) => events.push(event) });
    expect(events).toContainEqual({ type: "note", message: expect.stringMatching(/3 .*using 0.5, 1, 1.5/) });
    expect(model.provenance.training.fallbackOrders).toContain(3);
    expect(probability(model, ["red", "fox"], "sits")).toBeGreaterThan(0);
  });

  it("treats constructor and __proto__ as words, across a save", async () => {
    const trained = await train(["constructor __proto__ toString"], { smoothing: "mle" });
    expect(probability(decodeModel(encodeModel(trained), ngramLoaders), ["constructor"], "__proto__")).toBe(
      1,
    );
  });

  it("counts a sentence that is longer than any block", async () => {
    const model = await train([`${"a b ".repeat(70_000)}c`], { order: 3, smoothing: "mle" });
    expect(model.ngramCounts).toEqual([6, 5, 5]);
    expect(probability(model, ["a", "b", "a", "b"], "c") * 70_000).toBeCloseTo(1, 6);
  });

  it("models characters and BPE tokens", async () => {
    for (const tokenizer of ["chars", await trainBpe(C, { vocabSize: 262 })] as const) {
      const trained = await trainNgram(C, { tokenizer, order: 8 });
      const model = decodeModel(encodeModel(trained), ngramLoaders);
      const score = (text: string) =>
        model.scoreIds(model.vocabulary.encodeLines(text).ids).log10Probabilities.reduce((a, b) => a + b);
      expect(score("red fox runs")).toBeGreaterThan(score("der xof snur") + 5);
    }
  });
});

describe("every smoothing", () => {
  it("follows its definition", () =>
    fc.assert(
      fc.asyncProperty(texts, orders, queries, fc.nat(2), async (lines, order, query, prune) => {
        const book = new TextbookNgrams(lines, order, prune);
        const kneserNey = await train(lines, { order, prune: String(prune) });
        const discounts = kneserNey.provenance.training.discounts as number[][];
        const cases: [NgramModel, (context: string[], word: string) => number][] = [
          [kneserNey, (context, word) => book.kneserNey(context, word, discounts)],
          [
            await train(lines, { order, smoothing: "add-k", k: 0.5 }),
            (context, word) => book.addK(context, word, 0.5),
          ],
          [await train(lines, { order, smoothing: "mle" }), book.maximumLikelihood.bind(book)],
          [await train(lines, { order, smoothing: "stupid-backoff" }), book.stupidBackoff.bind(book)],
        ];
        const words = [...query, "</s>"].map((word) => (book.words.includes(word) ? word : "<unk>"));
        words.forEach((word, at) => {
          const context = ["<s>", ...words].slice(Math.max(0, at + 2 - order), at + 1);
          for (const [model, expected] of cases)
            expect(probability(model, words.slice(0, at), word)).toBeCloseTo(expected(context, word), 6);
        });
      }),
      { numRuns: 60 },
    ));

  it("sums to 1, and scores alike in batches, by steps and from its file", () =>
    fc.assert(
      fc.asyncProperty(texts, orders, smoothings, queries, async (lines, order, options, query) => {
        const model = await train(lines, { order, ...options });
        const streamed = encodeModel(model);
        const { ids } = model.vocabulary.encodeLines(`${query.join(" ")}\n${lines[0]}`);
        const batch = decodeModel(streamed, ngramLoaders).scoreIds(ids).log10Probabilities;
        let state = model.start();
        ids.forEach((id, at) => {
          const all = model.distribution(state);
          expect(all[model.vocabulary.startId]).toBe(0);
          if (model.normalized) expect(all.reduce((a, b) => a + b)).toBeCloseTo(1, 5);
          expect(model.scoreIds(ids.subarray(at), state).log10Probabilities).toEqual(batch.subarray(at));
          const step = model.advance(state, id);
          expect(Math.fround(step.log10Probability)).toBe(batch[at]);
          expect(all[id]).toBeCloseTo(10 ** batch[at], 6);
          state = step.state;
        });
        expect(model.normalized).toBe(options.smoothing !== "stupid-backoff");
        expect(Buffer.from(encodeModel(model)).equals(streamed)).toBe(true);
      }),
    ));

  it("fits interpolation weights to the held-out text", async () => {
    const random = new Random(1);
    const word = () => `w${Math.floor(30 * random.float())}`;
    const make = () => Array.from({ length: 400 }, () => Array.from({ length: 8 }, word).join(" "));
    const lines = make();
    const [first, second, third] = lines[0].split(" ");
    const trust = async (dev: string[]) =>
      probability(await train(lines, { order: 3, smoothing: "interpolation", dev }), [first, second], third);
    // On its own text the longest context is always right; on other random text no context helps.
    expect(await trust(lines)).toBeCloseTo(
      new TextbookNgrams(lines, 3).maximumLikelihood([first, second], third),
      2,
    );
    expect(await trust(make())).toBeLessThan(0.06);
  });
});

describe("rows", () => {
  it("define the same model by backing off, even with some missing", () =>
    fc.assert(
      fc.asyncProperty(texts, orders, queries, fc.nat(3), async (lines, order, query, gap) => {
        const model = await train(lines, { order });
        const rows = [...model.rows()].flatMap(({ order: n, ids, log10Probabilities, log10Backoffs }) =>
          Array.from(log10Probabilities, (log10, at) => ({
            ids: [...ids.subarray(at * n, (at + 1) * n)],
            log10,
            backoff: log10Backoffs?.[at] ?? 0,
          })),
        );
        const kept = rows
          .filter(({ ids }, at) => ids.length === 1 || gap === 0 || at % (gap + 1) > 0)
          .reverse();
        const builder = new TrieBuilder(order);
        for (const { ids, log10, backoff } of kept) builder.add(ids.length, ids, log10, backoff);
        const built = new NgramModel(model.vocabulary, builder.finish(model.vocabulary), model.provenance);

        const table = new Map(kept.map((row) => [row.ids.join(), row]));
        const backOff = (ids: number[]): number =>
          table.get(ids.join())?.log10 ??
          (table.get(ids.slice(0, -1).join())?.backoff ?? 0) + backOff(ids.slice(1));
        for (const line of [query.join(" "), lines[0]]) {
          const { ids } = model.vocabulary.encodeLines(line);
          const original = model.scoreIds(ids).log10Probabilities;
          built.scoreIds(ids).log10Probabilities.forEach((score, at) => {
            expect(score).toBeCloseTo(
              backOff([model.vocabulary.startId, ...ids.subarray(0, at + 1)].slice(-order)),
              4,
            );
            if (gap === 0) expect(score).toBeCloseTo(original[at], 4);
          });
        }
      }),
    ));

  it("may not repeat", async () => {
    const { vocabulary } = await train(C, {});
    const builder = new TrieBuilder(2);
    for (const log10 of [-1, -2]) builder.add(2, vocabulary.encode("red fox"), log10);
    expect(() => builder.finish(vocabulary)).toThrow('"red fox" is listed twice');
  });
});

describe("refusals", () => {
  it.each<[NgramOptions, RegExp]>([
    [{ prune: "1,1" }, /must start with 0/],
    [{ prune: "0,2,1" }, /must not fall/],
    [{ prune: "0,0,1", order: 2 }, /3 counts for 2 orders/],
    [{ prune: "rare" }, /a count or a list/],
    [{ memory: "500" }, /a size such as/],
    [{ memory: "10M" }, /at least 256M/],
    [{ k: 2 }, /only with `smoothing` add-k/],
    [{ smoothing: "interpolation" }, /give some with `dev`/],
    [{ smoothing: "interpolation", dev: [" "] }, /has no words/],
  ])("%j", (options, message) => expect(train(C, options)).rejects.toThrow(message));

  it("names an id or a state that is not the model's", async () => {
    const model = await train(C, {});
    expect(() => model.scoreIds(Int32Array.of(99))).toThrow("no token has the id 99");
    expect(() => model.advance(model.start(), -1)).toThrow("no token has the id -1");
    expect(() => model.distribution([])).toThrow("a state must come from this model");
  });
});
