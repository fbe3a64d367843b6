import fc from "fast-check";
import { expect, test } from "vitest";
import { StringTable, UNKNOWN } from "./string-table";
import { Vocabulary } from "./vocabulary";

test("a string table numbers strings as a Map does, also once it is saved", () => {
  const similar = fc.string({ unit: fc.constantFrom("a", "\0", "é", "\ufeff", "abcdefgh"), maxLength: 6 });
  fc.assert(
    fc.property(
      fc.array(fc.oneof(similar, fc.string({ unit: "binary" })), { maxLength: 600, size: "max" }),
      (strings) => {
        const distinct = [...new Set(strings)];
        const table = new StringTable();
        expect(strings.map((text) => table.add(text))).toEqual(strings.map((text) => distinct.indexOf(text)));
        const { bytes, offsets } = table.toArrays();
        const loaded = StringTable.fromArrays(bytes, offsets);
        expect(distinct.map((text) => loaded.at(loaded.idOf(text)))).toEqual(distinct);
        expect(loaded.idOf("not among them")).toBe(UNKNOWN);
      },
    ),
    { numRuns: 40 },
  );
});

function count(options) {
  const seen = new StringTable();
  for (const word of ["rare", "__proto__", "constructor", "once"]) seen.add(word);
  return Vocabulary.fromCounts(seen, Float64Array.of(2, 3, 5, 1), options);
}

test("words are numbered by frequency, and rare ones left out", () => {
  const { vocabulary, newIds } = count({ minCount: 3 });
  expect([...newIds]).toEqual([UNKNOWN, 1, 0, UNKNOWN]);
  expect(["constructor", "__proto__", "toString"].map((word) => vocabulary.idOf(word))).toEqual([
    0,
    1,
    UNKNOWN,
  ]);
});

test("the unknown word takes the place and the counts of those left out", () => {
  const { vocabulary } = count({ vocabSize: 1, unknownWord: "<unk>" });
  expect(vocabulary.wordAt(vocabulary.idOf("rare"))).toBe("<unk>");
  expect([...vocabulary.counts]).toEqual([5, 6]);
});
