import { dataPath, hasData } from "#testing";
import {
  encodeModel,
  indices,
  ModelFileError,
  OptionError,
  packNumbers,
  Random,
  resolveOptions,
  type SavedModel,
  type TaggedSentence,
  UNKNOWN,
  unpackNumbers,
} from "@woodchuck/core";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { evaluateTagger } from "../evaluation/evaluate";
import { ForwardBackward } from "../lattice/forward-backward";
import { Lattice } from "../lattice/lattice";
import { Viterbi } from "../lattice/viterbi";
import { decodeTagger, taggerLoaders } from "../loaders";
import { readTagged } from "../node/readers/read-tagged";
import { convertTags } from "../spans/schemes";
import type { LatticeTagger } from "../tagger/lattice-tagger";
import { Casings } from "./casings";
import { CountTable } from "./count-table";
import { modelOptions } from "./options";
import type { HmmScorer } from "./scorer";
import { shapeOf, SuffixModel } from "./suffix-model";
import { type HmmOptions, trainHmm } from "./train";
import { WordModel } from "./word-model";

const parse = (...lines: string[]): TaggedSentence[] =>
  lines.map((line) => {
    const pairs = line.split(" ").map((token) => token.split("/"));
    return { words: pairs.map(([word]) => word), tags: pairs.map(([, tag]) => tag) };
  });
const tagsOf = (model: LatticeTagger, text: string) => model.bestTags({ words: text.split(" ") }).join(" ");
const transitionsOf = (model: LatticeTagger) => (model.scorer as HmmScorer).transitionModel;
const sum = (values: Iterable<number>) => [...values].reduce((total, value) => total + value, 0);

function rowOf(model: LatticeTagger, last: number, beforeLast = -1): Float64Array {
  const row = new Float64Array(transitionsOf(model).tagCount + 1);
  transitionsOf(model).fill(row, last, beforeLast);
  return row.map(Math.exp);
}

/** Each tag leans towards one that the two before it fix, and the words are ambiguous. */
function randomCorpus(
  seed: number,
  sentences: number,
  tagCount: number,
  wordCount: number,
): TaggedSentence[] {
  const random = new Random(seed);
  const below = (limit: number) => random.below(limit);
  return Array.from({ length: sentences }, () => {
    const tags = [below(tagCount), below(tagCount)];
    while (below(6) > 0) tags.push(below(2) ? below(tagCount) : sum(tags.slice(-2)) % tagCount);
    return {
      words: tags.map((tag) => `w${(tag + below(3)) % wordCount}`),
      tags: tags.map((tag) => `T${tag}`),
    };
  });
}

const classroom = parse(
  "mary/N jane/N can/M see/V will/N",
  "spot/N will/M see/V mary/N",
  "will/M jane/N spot/V mary/N",
  "mary/N will/M pat/V spot/N",
);
const names = parse(
  "Ada/B-PER King/I-PER met/O Bo/B-PER",
  "in/O New/B-LOC York/I-LOC City/I-LOC today/O",
  "Rome/B-LOC Ada/B-PER",
);

describe("a worked example", () => {
  const [M, V] = [1, 2];

  it.each([2, 3])("tells the senses of a word apart at order %i", async (order) => {
    expect(tagsOf(await trainHmm(classroom, { order }), "will can spot mary")).toBe("N M V N");
  });

  it("weighs bigrams by deleted interpolation", async () => {
    // Of 21 bigrams, the 4 seen once vote for unigrams. Each order starts with a vote.
    const model = await trainHmm(classroom, { order: 2 });
    expect(model.provenance.training).toMatchObject({ interpolationWeights: [5 / 23, 18 / 23] });
    expect(rowOf(model, M)[V]).toBeCloseTo((5 / 23) * (5 / 25) + (18 / 23) * (3 / 4), 12);
  });

  it("weighs trigrams by deleted interpolation", async () => {
    // ^NN, ^MN and MNV vote for unigrams; NNM, NVN and 3 × MVN for bigrams; the other 9 for trigrams.
    const model = await trainHmm(classroom);
    expect(model.provenance.training).toMatchObject({ interpolationWeights: [4 / 20, 6 / 20, 10 / 20] });
  });

  it("uses the tag before last only at order 3", async () => {
    const data = Array.from({ length: 25 }, () => parse("a/A b/B x/C", "d/D b/B x/E")).flat();
    const [bigram, trigram] = [await trainHmm(data, { order: 2 }), await trainHmm(data)];
    expect([tagsOf(trigram, "a b x"), tagsOf(trigram, "d b x")]).toEqual(["A B C", "D B E"]);
    expect(tagsOf(bigram, "a b x").at(-1)).toBe(tagsOf(bigram, "d b x").at(-1));
  });

  it("learns what follows a common word in a state of its own", async () => {
    const data = Array.from({ length: 40 }, () => parse("to/P x/V", "of/P x/N")).flat();
    const [plain, model] = [await trainHmm(data, { wordStates: 0 }), await trainHmm(data)];
    expect([tagsOf(model, "To x"), tagsOf(model, "of x")]).toEqual(["P V", "P N"]);
    expect(tagsOf(plain, "to x")).toBe(tagsOf(plain, "of x"));
  });
});

describe.each([2, 3])("at order %i", (order) => {
  it("gives the path and the probabilities that trying every path gives", async () => {
    const model = await trainHmm(randomCorpus(1, 120, 3, 4), { order, wordStates: 4, cutoff: 0 });
    const { answers, tagCount: boundary } = transitionsOf(model);
    const { tags: tagNames } = model.toSaved().settings.tagger as { tags: string[] };
    const [lattice, sums] = [new Lattice(), new ForwardBackward()];
    const sentences = fc.array(fc.constantFrom("w0", "w1", "w2", "w3", "W1", "new"), {
      minLength: 1,
      maxLength: 4,
    });
    const check = (words: string[]) => {
      model.scorer.fill({ words, wordIds: new Int32Array(words.length).fill(UNKNOWN), columns: [] }, lattice);
      let paths = [{ states: [-1, boundary], weight: 1 }];
      for (let column = 1; column <= words.length + 1; column++) {
        const candidates = [...indices(lattice.firstCandidate[column + 1])].slice(
          lattice.firstCandidate[column],
        );
        paths = paths.flatMap(({ states, weight }) => {
          const row = rowOf(model, states[states.length - 1], order === 3 ? states.at(-2) : -1);
          return candidates.map((at) => ({
            states: [...states, lattice.tags[at]],
            weight: weight * row[lattice.tags[at]] * Math.exp(lattice.scores[at]),
          }));
        });
      }
      const weightOf = (fits: (tags: number[]) => boolean) =>
        sum(
          paths
            .filter(({ states }) => fits(states.slice(2).map((state) => answers[state])))
            .map(({ weight }) => weight),
        );
      const total = weightOf(() => true);
      const best = new Viterbi().decode(lattice).slice(0, words.length);
      const bestWeight = weightOf((tags) => best.every((tag, word) => tag === tags[word]));
      expect(bestWeight / Math.max(...paths.map(({ weight }) => weight))).toBeCloseTo(1, 10);
      expect(sums.run(lattice)).toBeCloseTo(Math.log(total), 10);
      expect(sums.stretch(best, 0, words.length)).toBeCloseTo(bestWeight / total, 10);
      for (let word = 0; word < words.length; word++)
        for (let tag = 0; tag < tagNames.length; tag++)
          expect(sums.marginal(word, tag)).toBeCloseTo(weightOf((tags) => tags[word] === tag) / total, 10);
    };
    fc.assert(fc.property(sentences, check), { numRuns: 30 });
  });

  it("has transitions that sum to 1", async () => {
    for (const data of [randomCorpus(2, 150, 3, 5), names]) {
      const model = await trainHmm(data, { order });
      const { tagCount } = transitionsOf(model);
      for (let last = 0; last <= tagCount; last++)
        for (let beforeLast = -1; beforeLast <= tagCount; beforeLast++)
          expect(sum(rowOf(model, last, beforeLast))).toBeCloseTo(1, 12);
    }
  });

  it.each<HmmOptions & { scheme?: "iob2" }>([
    {},
    { candidates: 1 },
    { cutoff: 1, beam: 0 },
    { beam: 0.1, scheme: "iob2" },
  ])("finds a legal path with %o", async (options) => {
    const data = names.map(({ words, tags }) => ({
      words,
      tags: convertTags(tags, options.scheme ?? "bioes"),
    }));
    const model = await trainHmm(data, { order, ...options });
    const anyWord = fc.constantFrom(...names.flatMap(({ words }) => words), "Zed", "");
    fc.assert(
      fc.property(fc.array(anyWord, { maxLength: 8 }), (words) => {
        const tags = model.bestTags({ words });
        expect(convertTags(tags, options.scheme ?? "bioes")).toEqual(tags);
      }),
    );
  });
});

describe("rare and unknown words", () => {
  const alone = (tokens: string, options?: HmmOptions) => trainHmm(parse(...tokens.split(" ")), options);
  const each = (model: LatticeTagger, text: string) =>
    text
      .split(" ")
      .map((word) => tagsOf(model, word))
      .join(" ");

  it("are guessed from their suffix and shape, in any script", async () => {
    const model = await alone(
      "walking/V talking/V slowly/R badly/R Kelly/P Ωμέγα/P 12/D ٣٤/D читать/V писать/V 𐐨𐐩/X 𐐪𐐩/X 𐐨𐑩/Y 𐐪𐑩/Y ?/S !/S",
    );
    expect(each(model, "singing oddly Molly Δέλτα ७ играть 𐐫𐐩 𐐫𐑩 §")).toBe("V R P P D V X Y S");
  });

  it("count a suffix in code points", async () => {
    const tokens = "a𐐨𐐩/X b𐐨𐐩/X a𐐪𐐩/Y b𐐪𐐩/Y";
    expect(each(await alone(tokens, { suffixLength: 2 }), "c𐐨𐐩 c𐐪𐐩")).toBe("X Y");
    expect(each(await alone(tokens, { suffixLength: 1 }), "c𐐨𐐩 c𐐪𐐩")).toBe("X X");
  });

  it("take the tags of their other casings", async () => {
    const model = await alone("paris/P __proto__/X run/V go/V Ann/N Bob/N");
    expect(each(model, "Paris RUN __PROTO__ Constructor")).toBe("P V X N");
  });

  it("can take a tag that they were never seen with", async () => {
    const nouns = Array.from({ length: 60 }, (_, at) => `the/D ${"n".repeat(at + 1)}k/N`);
    expect(tagsOf(await trainHmm(parse(...nouns, "we/P walk/V")), "the walk")).toBe("D N");
  });

  it("have tag probabilities that sum to 1", () => {
    const spellings = ["us", "US", "bus", "Gus", "7"];
    const wordTags = CountTable.tally(
      5,
      Int32Array.of(0, 0, 0, 1, 2, 3, 4),
      Int32Array.of(0, 0, 2, 1, 2, 1, 3),
    );
    const casings = new Casings(spellings, wordTags);
    const suffixes = new SuffixModel(spellings, wordTags, resolveOptions(modelOptions, {}));
    const model = new WordModel(wordTags, casings, suffixes);
    const anyWord = fc.oneof(fc.constantFrom(...spellings, "Us", "plus"), fc.string({ unit: "binary" }));
    fc.assert(
      fc.property(anyWord, fc.boolean(), (text, opensSentence) => {
        const [lowerCase, shape, probabilities] = [text.toLowerCase(), shapeOf(text), new Float64Array(4)];
        const [word, group] = [spellings.indexOf(text), casings.lowerCase.idOf(lowerCase)];
        model.fill(probabilities, {
          word,
          group,
          shape,
          ending: suffixes.endingOf(lowerCase, shape),
          opensSentence,
        });
        expect(sum(probabilities)).toBeCloseTo(1, 12);
        expect(Math.min(...probabilities)).toBeGreaterThan(0);
      }),
    );
  });
});

describe("its file", () => {
  const data = [...randomCorpus(3, 150, 4, 6), ...parse("W1/X", "To/Y", ...Array<string>(30).fill("to/Z"))];

  it.each<HmmOptions>([{}, { order: 2, beam: 1, suffixLength: 0 }])(
    "gives the same tags with %o",
    async (options) => {
      const model = await trainHmm(data, options);
      const loaded = decodeTagger(encodeModel(model));
      for (const { words } of randomCorpus(4, 30, 9, 9))
        expect(loaded.tag({ words })).toEqual(model.tag({ words }));
      expect(encodeModel(loaded)).toEqual(encodeModel(model));
    },
  );

  it("is refused if damaged", async () => {
    const saved = (await trainHmm(data)).toSaved();
    const refuses = (change: Partial<SavedModel>) =>
      expect(() => taggerLoaders().hmm({ ...saved, ...change })).toThrow(ModelFileError);
    const own = Object.keys(saved.arrays).filter((name) =>
      /^(wordTags|wordStates|bigrams|trigrams)\./.test(name),
    );
    expect(own).toHaveLength(11);
    for (const name of own) {
      const numbers = unpackNumbers(saved.arrays, name);
      const wrong = numbers.with(0, name.endsWith("counts") ? 0 : 2 ** 31 - 1);
      for (const array of [packNumbers(numbers.subarray(1)), packNumbers(wrong), Uint8Array.of(128), numbers])
        refuses({ arrays: { ...saved.arrays, [name]: array } });
    }
    for (const hmm of [undefined, null, { order: 4 }, { candidates: 1e9 }])
      refuses({ settings: { ...saved.settings, hmm } });
  });
});

it("tags 100,000 tokens as one sentence, with 500 tags", async () => {
  const data = randomCorpus(5, 1000, 500, 500);
  const model = await trainHmm(data, { cutoff: 0.1 });
  const known = data.flatMap(({ words }) => words);
  const words = Array.from({ length: 100_000 }, (_, at) => known[at % known.length]);
  const { tags, confidences } = model.tag({ words });
  expect(model.tags).toHaveLength(500);
  expect(tags.every((tag, at) => (Number(words[at].slice(1)) - Number(tag.slice(1)) + 500) % 500 < 3)).toBe(
    true,
  );
  expect(confidences.filter((confidence) => confidence > 0 && confidence <= 1)).toHaveLength(100_000);
});

it("refuses feature columns", async () => {
  await expect(trainHmm([{ words: ["a"], tags: ["X"], columns: [["b"]] }])).rejects.toThrow(OptionError);
});

it.runIf(hasData())("tags 93.3% of the English Web Treebank", async () => {
  const model = await trainHmm(readTagged(dataPath("ud-ewt/train.conllu.gz")));
  const { accuracy } = await evaluateTagger(model, readTagged(dataPath("ud-ewt/test.conllu.gz")));
  expect(accuracy).toBeGreaterThan(0.933);
});
