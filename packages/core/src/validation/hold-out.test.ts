import { expect, it } from "vitest";
import { Random } from "../random";
import { holdOut } from "./hold-out";

const labelled = (sizes: number[]) =>
  sizes.flatMap((size, label) =>
    Array.from({ length: size }, (_, at) => ({ text: `${label} ${at}`, label: String(label) })),
  );

it.each([0.1, 0.15, 0.2, 0.33, 0.5])("holds %d of each label out, however small", (share) => {
  const sizes = [700, 10, 130, 5, 20, 7];
  const { held, rest } = holdOut(labelled(sizes), share, new Random(1));
  expect(new Set([...held, ...rest]).size).toBe(872);
  for (const [at, size] of sizes.entries())
    expect(Math.abs(held.filter(({ label }) => label === String(at)).length - share * size)).toBeLessThan(
      1.5,
    );
});

it("keeps copies and groups on one side", () => {
  const grouped = labelled([90, 90]).map((example, at) => ({ ...example, group: String(at % 60) }));
  const copies = grouped.map(({ text, label }) => ({ text: ` ${text} `, label }));
  const { held, rest } = holdOut([...grouped, ...copies], 0.2, new Random(1));
  const keysOf = (side: typeof held) =>
    side.flatMap(({ text, group }) => [(text as string).trim(), group ?? []].flat());
  const kept = new Set(keysOf(rest));
  expect([held.length, keysOf(held).filter((key) => kept.has(key))]).toEqual([72, []]);
});

it("refuses to leave a side empty", () => {
  for (const sizes of [[], [1], [1, 1]])
    expect(() => holdOut(labelled(sizes), 0.2, new Random(1))).toThrow(/too few examples/);
});
