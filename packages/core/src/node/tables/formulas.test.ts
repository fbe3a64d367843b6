import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { csvCell, formulaGuard } from "./formulas";

test.each(["=1+1", " =A1", "\t=A1", "+A1", "-2+3", "@SUM(A1)", "+44 20 7946", "＝1", "-e1"])(
  "%j becomes text",
  (cell) => {
    expect(csvCell(cell, ";")).toBe(`'${cell}`);
    expect(formulaGuard(";")(`a;${cell};"${cell}"\r\n`)).toBe(`a;'${cell};"'${cell}"\r\n`);
  },
);

test.each([
  "-3",
  "+1.5",
  "-1,5",
  "-.5",
  "-1e-5",
  "-12%",
  "-$1,200.50",
  "-5 €",
  " -3 ",
  "-",
  "---",
  "a=b",
  "'=1",
])("%j stays as it is", (cell) => {
  expect(csvCell(cell, ";")).toBe(cell);
  expect(formulaGuard(";")(`${cell};"${cell}"`)).toBe(`${cell};"${cell}"`);
});

test("a quote that is never closed hides no formula", () => {
  expect(formulaGuard("\t")('"=1\t=2\n')).toBe(`"'=1\t'=2\n`);
});

test("guarding written rows gives the cells that guarding each cell gives", () => {
  const cell = fc.string({ unit: fc.constantFrom(...'=-+@",|\t\n 1a'), maxLength: 5 });
  const table = fc.array(fc.tuple(cell, cell, cell), { minLength: 1, maxLength: 3 });
  fc.assert(
    fc.property(table, fc.constantFrom(",", "\t", "|"), fc.boolean(), (rows, delimiter, quotes) => {
      const parse = (text) => Papa.parse(text, { delimiter, newline: "\r\n" }).data;
      const guarded = formulaGuard(delimiter)(Papa.unparse(rows, { delimiter, quotes }));
      const expected = rows.map((row) => row.map((text) => csvCell(text, delimiter)).join(delimiter));
      expect(parse(guarded)).toEqual(parse(expected.join("\r\n")));
    }),
    { seed: 1, numRuns: 1000 },
  );
});
