import fc from "fast-check";
import { expect, test } from "vitest";
import { DataError } from "../errors";
import { compareClassifiers } from "./compare";
import { crossValidate } from "./cross-validate";

const answering = (answer) => ({
  labels: ["even", "odd"],
  rule: { multiLabel: false, thresholds: [0, 0] },
  probabilities: (text) => (answer(text) === "odd" ? [0.2, 0.8] : [0.8, 0.2]),
});
const parity = (text) => (text % 2 ? "odd" : "even");
const numbers = (count, from = 0) =>
  Array.from({ length: count }, (_, at) => ({ text: String(from + at), label: parity(from + at) }));

const clever = () => answering(parity);
/** Right only on what it was trained on, and on even numbers. */
const memoriser = (examples) => answering((text) => examples.find((example) => example.text === text)?.label);

test("no fold is tested on what it trained on", async () => {
  const result = await crossValidate(numbers(40), memoriser, { folds: 4 });
  expect(result).toMatchObject({ accuracy: 0.5, examples: 40, overlap: { count: 0 } });
  expect(result.folds.map(({ examples, accuracy }) => [examples, accuracy])).toEqual(
    Array(4).fill([10, 0.5]),
  );
});

test("the mean, minimum and maximum are those of the folds", async () => {
  let fold = 0;
  const result = await crossValidate(numbers(40), (examples) => (fold++ ? memoriser(examples) : clever()), {
    folds: 4,
  });
  expect([result.mean, result.minimum, result.maximum].map(({ accuracy }) => accuracy)).toEqual([
    0.625, 0.5, 1,
  ]);
  expect(result.minimum.logLoss).toBeCloseTo(-Math.log(0.8), 9);
});

test("copies share a fold unless told otherwise", async () => {
  const twice = [...numbers(40), ...numbers(40)];
  const events = [];
  const joined = await crossValidate(twice, memoriser, { onProgress: (event) => events.push(event) });
  expect(joined.accuracy).toBe(0.5);
  expect(events).toContainEqual({ type: "note", message: expect.stringContaining("40 examples repeat") });
  const split = await crossValidate(twice, memoriser, { joinDuplicates: false });
  expect(split.accuracy).toBeGreaterThan(0.8);
  expect(split.overlap.count).toBeGreaterThan(50);
});

test("neither a group nor a text is ever on both sides", async () => {
  const related = fc.array(fc.tuple(fc.nat(30), fc.option(fc.nat(15), { nil: undefined })), {
    size: "medium",
  });
  await fc.assert(
    fc.asyncProperty(related, async (rows) => {
      const linked = rows.map(([text, group]) => ({
        text: String(text),
        label: parity(text),
        group: group?.toString(),
      }));
      const examples = [...linked, ...numbers(3, 100)];
      const held = [];
      const train = (kept) => {
        for (const example of examples.filter((example) => !kept.includes(example))) {
          held.push(example);
          const isRelative = ({ text, group }) => text === example.text || (group && group === example.group);
          expect(kept.filter(isRelative)).toEqual([]);
        }
        return clever();
      };
      await crossValidate(examples, train, { folds: 3 });
      expect([held.length, new Set(held).size]).toEqual([examples.length, examples.length]);
    }),
  );
});

test("with several labels, the rare ones are spread over the folds, and macro F1 ranks", async () => {
  const examples = numbers(50).map(({ text }, at) => ({
    text,
    labels: [["even", "odd"], ["even"], []][at < 5 ? 0 : 1 + (at % 2)],
  }));
  const rareCounts = [];
  const train = (kept) => {
    rareCounts.push(kept.filter(({ labels }) => labels.includes("odd")).length);
    return { ...clever(), rule: { multiLabel: true, thresholds: [0.5, 0.5] } };
  };
  expect((await compareClassifiers(examples, { train })).metric).toBe("macroF1");
  expect(rareCounts).toEqual([4, 4, 4, 4, 4]);
});

test("contenders get the same folds, and are ranked and tested", async () => {
  const sets = [];
  const spying = (train) => (examples) => (sets.push(examples), train(examples));
  const { standings } = await compareClassifiers(numbers(100), {
    memoriser: spying(memoriser),
    clever: spying(clever),
  });
  expect(sets.slice(0, 5)).toEqual(sets.slice(5));
  expect(standings).toMatchObject([
    { name: "clever", accuracy: 1 },
    { name: "memoriser", accuracy: 0.5, behindBest: { difference: 0.5, significant: true } },
  ]);
});

test("a fixed split shows what memorising the overlap gained", async () => {
  const { standings } = await compareClassifiers(numbers(20), { memoriser }, { test: numbers(20, 10) });
  expect(standings[0]).toMatchObject({ accuracy: 0.75, overlap: { count: 10, without: { accuracy: 0.5 } } });
});

test("finished models are tested as they are, and never cross-validated", async () => {
  const { standings } = await compareClassifiers(numbers(10), { model: clever() });
  expect(standings[0]).toMatchObject({ accuracy: 1, folds: [{ examples: 10 }], overlap: undefined });
  await expect(compareClassifiers(numbers(10), { model: clever(), memoriser })).rejects.toThrow(
    "already trained",
  );
});

test("a failure names its fold, and a signal stops the work", async () => {
  const failing = () => Promise.reject(new DataError("one label"));
  await expect(crossValidate(numbers(10), failing)).rejects.toThrow("training for fold 1: one label");
  const controller = new AbortController();
  const aborting = () => (controller.abort(new Error("enough")), clever());
  await expect(crossValidate(numbers(10), aborting, { signal: controller.signal })).rejects.toThrow("enough");
});
