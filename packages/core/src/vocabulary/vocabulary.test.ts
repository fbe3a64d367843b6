import fc from "fast-check";
import { expect, test } from "vitest";
import { IntList } from "../arrays/growth";
import { encodeUtf8, Utf8Buffer } from "../utf8";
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

test("many spans at once get the ids that they get one by one", () => {
  const similar = fc.string({ unit: fc.constantFrom("a", "\0", "é", "abcdefghijk"), maxLength: 6 });
  fc.assert(
    fc.property(fc.array(similar, { maxLength: 600, size: "max" }), (strings) => {
      const distinct = [...new Set(strings)];
      const [table, spans, ids] = [new StringTable(), new IntList(), new IntList()];
      let end = 0;
      for (const text of strings) {
        spans.push(end);
        spans.push((end += encodeUtf8(text).length));
      }
      const text = new Utf8Buffer().write(strings.join(""));
      for (const grow of [false, true, false]) table.lookUpAll(text, spans, grow, ids);
      const expected = strings.map((text) => distinct.indexOf(text));
      expect([...ids.view()]).toEqual([...expected.map(() => UNKNOWN), ...expected, ...expected]);
    }),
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
