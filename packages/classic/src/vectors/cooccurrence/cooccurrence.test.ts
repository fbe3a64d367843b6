import { randomAt, resolveOptions } from "@woodchuck/core";
import fc from "fast-check";
import { expect, it } from "vitest";
import { openWorkspace } from "../../workspace/node/workspace";
import { countCooccurrences, type Cooccurrences } from "./count";
import { cooccurrenceOptions, type CooccurrenceSettings } from "./options";
import { type CooccurrenceData, type CountedText, learnFromCooccurrences } from "./pipeline";
import { shelveWords } from "./shelve-text";

const schema = cooccurrenceOptions({ window: 2, windowWeights: "flat", subsample: 0 });

const counted = <Result>(
  data: CooccurrenceData,
  given: Partial<CooccurrenceSettings>,
  use: (text: CountedText) => Result | Promise<Result>,
) =>
  learnFromCooccurrences(data, resolveOptions(schema, { minCount: 1, ...given }), {}, async (text) =>
    use(text),
  );

function* entriesOf(counts: Cooccurrences): Generator<[number, number, number]> {
  for (const { firstRow, rowCount, rowStarts, columns, values } of counts.blocks())
    for (let row = 0; row < rowCount; row++)
      for (let at = rowStarts[row]; at < rowStarts[row + 1]; at++)
        yield [firstRow + row, columns[at], values[at]];
}

/** The counts by "word context". */
const tableOf = (data: CooccurrenceData, given: Partial<CooccurrenceSettings> = {}) =>
  counted(data, given, ({ counts, corpus, contexts }) => {
    const entries = [...entriesOf(counts)];
    expect(entries).toEqual(entries.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]));
    expect(entries).toHaveLength(counts.entryCount);
    for (const [axis, totals] of [counts.rowTotals, counts.columnTotals].entries()) {
      const sums = new Float64Array(totals.length);
      for (const entry of entries) sums[entry[axis]] += entry[2];
      sums.forEach((sum, at) => expect(totals[at]).toBeCloseTo(sum, 1));
    }
    return Object.fromEntries(
      entries.map(([row, column, count]) => [
        `${corpus.vocabulary.wordAt(row)} ${contexts?.at(column) ?? column}`,
        count,
      ]),
    );
  });

function byBruteForce(lines: string[][], reach: number, weightAt: (distance: number) => number) {
  const table: Record<string, number> = {};
  for (const words of lines)
    words.forEach((word, centre) => {
      for (let at = Math.max(0, centre - reach); at <= centre + reach && at < words.length; at++)
        if (at !== centre)
          table[`${word} ${words[at]}`] =
            (table[`${word} ${words[at]}`] ?? 0) + weightAt(Math.abs(at - centre));
    });
  return Object.fromEntries(
    Object.entries(table).map(([pair, count]) => [pair, expect.closeTo(count, 3) as number]),
  );
}

const joined = (lines: string[][]) => lines.map((words) => words.join(" ")).join("\n");
const randomLines = (count: number, length: number, words: number) =>
  Array.from({ length: count }, (_, line) =>
    Array.from({ length }, (_, at) => `w${Math.floor(words ** (randomAt(line, at) / 2 ** 32))}`),
  );

it("counts windows and sentences as brute force does", () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.array(fc.constantFrom("a", "b", "c", "constructor", "é"), { maxLength: 40, size: "max" })),
      fc.integer({ min: 1, max: 6 }),
      async (others, window) => {
        const lines = [["a", "b"], ...others];
        const weightings = {
          flat: () => 1,
          harmonic: (d: number) => 1 / d,
          linear: (d: number) => 1 - (d - 1) / window,
        };
        for (const windowWeights of ["flat", "harmonic", "linear"] as const)
          expect(await tableOf(joined(lines), { window, windowWeights })).toEqual(
            byBruteForce(lines, window, weightings[windowWeights]),
          );
        expect(await tableOf(joined(lines), { context: "sentence" })).toEqual(
          byBruteForce(lines, 40, () => 1),
        );
      },
    ),
    { seed: 1, numRuns: 15 },
  ));

it("counts to the end of a line that fills several blocks", async () => {
  const lines = randomLines(1, 140_000, 8);
  expect(await tableOf(joined(lines), { window: 3 })).toEqual(byBruteForce(lines, 3, () => 1));
});

it("closes windows up over rare words", async () => {
  expect(await tableOf("a rare b\na b", { window: 1, minCount: 2 })).toEqual({ "a b": 2, "b a": 2 });
});

it("thins out frequent words alone", async () => {
  const table = await tableOf(`${"a a\n".repeat(5000)}b c`, { subsample: 0.25 });
  expect(table["b c"]).toBe(1);
  // Each `a` stays with the probability ½, so a quarter of the lines stay whole, and each counts twice.
  expect(table["a a"] / 2500).toBeCloseTo(1, 1);
});

it("takes each string as a document, whatever its lines", async () => {
  expect(await tableOf(["a b\r\na", "", "b c"], { context: "document" })).toEqual({
    "a 0": 2,
    "b 0": 1,
    "b 1": 1,
    "c 1": 1,
  });
  await expect(tableOf("a b\nb c", { context: "document" })).rejects.toThrow("two documents or more");
});

const parsed = (text: string) => ({
  line: 7,
  words: text
    .split(" ")
    .map((word) => word.split("/"))
    .map(([form, head, deprel]) => ({ form, head, deprel })),
});

it("counts grammatical relations from both ends", async () => {
  const sentence = parsed("Dogs/2/nsubj bark/0/root at/4/case cats/2/obl ./2/punct");
  expect(await tableOf([sentence], { context: "dependency" })).toEqual({
    "bark nsubj>dogs": 1,
    "dogs nsubj<bark": 1,
    "bark obl:at>cats": 1,
    "cats obl:at<bark": 1,
    "cats case>at": 1,
    "at case<cats": 1,
  });
});

it("refuses what has no dependency tree", async () => {
  const given = { context: "dependency" } as const;
  await expect(tableOf(["a b"], given)).rejects.toThrow("needs parsed sentences");
  await expect(tableOf([parsed("a/0/root b/3/obj")], given)).rejects.toThrow(/line 7, "b" lacks/);
});

it("gives the same counts when it spills, and on threads", () =>
  counted(joined(randomLines(4000, 20, 300)), { window: 60 }, async ({ corpus, counts }) => {
    const surroundings = { type: "window", weights: Array<number>(60).fill(1) } as const;
    for (const budget of [
      { threads: 1, sortBytes: 100_000 },
      { threads: 2, sortBytes: 2 ** 26 },
    ]) {
      const workspace = openWorkspace({});
      const text = shelveWords(corpus, surroundings, { subsample: 0, seed: 1 }, workspace.shelf);
      const again = await countCooccurrences(text, workspace, budget, {});
      expect([...entriesOf(again)].join()).toBe([...entriesOf(counts)].join());
      expect(again.block(again.blockCount - 1).columns.at(-1)).toBe([...entriesOf(counts)].at(-1)?.[1]);
      workspace.close();
    }
  }));
