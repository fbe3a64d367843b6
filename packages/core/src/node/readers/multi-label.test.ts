import { describe, expect, test } from "vitest";
import { collect, dataPath, hasData, scratchFolder } from "#testing";
import { labelsOf } from "../../examples";
import { readExamples } from "./examples";

const { write } = scratchFolder();
const read = (content, options?) => collect(readExamples(write("data.txt", content), options));
const table = (...cells) => `text,label\n${cells.map((cell, row) => `row ${row},"${cell}"\n`).join("")}`;
const labelsIn = async (content, options?) => (await read(content, options)).map(labelsOf);

const names = ["food", "price", "staff"];
const examples = [
  { text: "good soup but dear", labels: ["food", "price"] },
  { text: "the soup was cold", labels: ["food"] },
  { text: "we came on foot", labels: [] },
  { text: "a rude waiter", labels: ["staff"] },
  { text: "far too dear", labels: ["price"] },
];
const rows = (format) => examples.map((example, row) => `${format(example, row)}\n`).join("");
const listed = (write) => `text,tags\n${rows(({ text, labels }) => `${text},"${write(labels)}"`)}`;
const marked = (yes, no) =>
  `,text,${names.join()}\n${rows(({ text, labels }, row) => [row, text, ...names.map((name) => (labels.includes(name) ? yes : no))].join())}`;
const python = (labels, between) => `[${labels.map((label) => `'${label}'`).join(between)}]`;

test.each([
  ["JSON lists", rows((example) => JSON.stringify(example))],
  ["fastText", rows(({ text, labels }) => [...labels.map((label) => `__label__${label}`), text].join(" "))],
  ...["|", ";", ",", ", "].map((between) => [between, listed((labels) => labels.join(between))]),
  ["Python lists", listed((labels) => python(labels, ", "))],
  ["NumPy arrays", listed((labels) => python(labels, " "))],
  ["1 and 0", marked(1, 0)],
  ["floats", marked("1.0", "0.0")],
  ["TRUE and FALSE", marked("TRUE", "FALSE")],
  ["crosses", marked("x", "")],
  ["marks with totals", `${marked(1, 0)},Total,2,2,1\n`],
])("several labels as %s", async (_, content) => {
  expect(await read(content)).toEqual(examples);
});

describe("a separator in a label cell", () => {
  test("belongs to a name whose words occur nowhere else", async () => {
    expect(await labelsIn(table("Billing, refunds", "Login"))).toEqual([["Billing, refunds"], ["Login"]]);
  });

  test.each([
    [["Billing", "Billing, refunds", "Login"]],
    [["Billing|Refund", "Billing|Invoice", "Tech|Login"]],
    [["1", "1,5", "2", "2,5", "5"]],
  ])("stops the run in %j, until the option settles it", async (cells) => {
    await expect(read(table(...cells))).rejects.toThrow(/line \d: .* set `labelSeparator`/);
    expect((await labelsIn(table(...cells), { labelSeparator: "none" })).flat()).toEqual(cells);
  });

  test("is found after the first rows, and reported for later reading", async () => {
    const columns = {};
    const content = table(...Array(800).fill("a"), ...Array(800).fill("b"), "a|b");
    expect((await labelsIn(content, { onColumns: (found) => Object.assign(columns, found) })).at(-1)).toEqual(
      ["a", "b"],
    );
    expect(await labelsIn(table("c|d", ""), { preferredColumns: columns })).toEqual([["c", "d"], []]);
  });

  test("can be any text", async () => {
    expect(await labelsIn(table("a b", "c"), { labelSeparator: "space" })).toEqual([["a", "b"], ["c"]]);
  });
});

test("listed labels take one spelling, and count once", async () => {
  expect(await labelsIn(table("food", "food", "price", "Food | price|food"))).toContainEqual([
    "food",
    "price",
  ]);
});

test("a line without a label does not make fastText data multi-label", async () => {
  expect(await labelsIn("__label__a one\ntwo\n__label__b three\n")).toEqual([["a"], ["b"]]);
});

test("a label's column takes only marks", async () => {
  await expect(read(`${marked(1, 0)}5,so so,maybe,0,0\n`, { labelColumn: names })).rejects.toThrow(
    'line 7: column "food" is one of several label columns',
  );
});

test.skipIf(!hasData())("GoEmotions is read whole", async () => {
  const found = await collect(readExamples(dataPath("goemotions/dev.jsonl.gz")));
  expect([found.length, new Set(found.flatMap(labelsOf)).size]).toEqual([5426, 28]);
});
