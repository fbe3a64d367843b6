import { mkdirSync } from "node:fs";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { collect, dataPath, hasData, scratchFolder } from "#testing";
import { WoodchuckError } from "../../errors";
import { readExamples } from "./examples";

const { path, write } = scratchFolder();
const read = (name, content, options?) => collect(readExamples(write(name, content), options));

const examples = [
  { text: "the café is shut", label: "bad" },
  { text: "warm bread, good tea", label: "good" },
  { text: "cold soup again today", label: "bad" },
  { text: "a fine place to sit", label: "good" },
];
const quoted = (text) => `"${text.replaceAll('"', '""')}"`;
const rows = (format) => `${examples.map(format).join("\n")}\n`;
const body = rows(({ text, label }) => `${quoted(text)},${label}`);
const csv = `text,label\n${body}`;

test.each([
  ["plain.csv", csv],
  ["crlf.csv", csv.replaceAll("\n", "\r\n")],
  ["cr.csv", csv.replaceAll("\n", "\r")],
  ["unended.csv", csv.trimEnd()],
  ["bom.csv", `\ufeff${csv}`],
  ["utf16.csv", Buffer.from(`\ufeff${csv}`, "utf16le")],
  ["zipped.CSV.GZ", gzipSync(csv)],
  ["capitals.csv", ` Text , LABEL\n${body}`],
  ["headless.csv", body],
  ["foreign.csv", `Bewertung,Urteil\n${body}`],
  ["titled.csv", `Reviews of March\n,\n\n${csv}`],
  ["titled-comma.csv", `Reviews, March\n\nBewertung,Urteil\n${body}`],
  ["form.csv", `What did you think of it?,How would you rate your visit?\n${body}`],
  ["pandas.csv", `0,1\n${body}`],
  [
    "markdown.txt",
    `| text | label |\n|---|---|\n${rows(({ text, label }) => `| ${text} | ${label} |`)}`.replaceAll(
      / ?\| ?/g,
      "|",
    ),
  ],
  ["all-quoted.csv", `text, label\n${rows(({ text, label }) => `${quoted(text)}, ${quoted(label)}`)}`],
  ["gaps.csv", csv.replaceAll("\n", "\n\n,\n")],
  ["spaced.csv", `label, text\n${rows(({ text, label }) => `${label}, ${quoted(text)}`)}`],
  ["semicolons.csv", `sep=;\ntext;label\n${rows(({ text, label }) => `${text};${label}`)}`],
  ["tabs.txt", rows(({ text, label }) => `${label}\t${text}`)],
  [
    "indexed.csv",
    `,when,note,verdict\n${rows(({ text, label }, row) => `${row},2027-01-0${row + 1},${quoted(text)},${label} `)}`,
  ],
  ["array.json", JSON.stringify(examples, null, 2)],
  ["wrapped.json", JSON.stringify({ version: 1, tags: ["x"], data: examples })],
  ["lines.jsonl", rows(({ text, label }) => JSON.stringify({ id: 1, text, labels: [label] }))],
  ["fasttext.txt", rows(({ text, label }) => `__label__${label} ${text}`)],
])("%s gives the same examples", async (name, content) => {
  expect(await read(name, content)).toEqual(examples);
});

test("a folder for each class gives its files", async () => {
  for (const label of ["bad", "good"]) mkdirSync(path(`classes/${label}`), { recursive: true });
  examples.forEach(({ text, label }, index) => write(`classes/${label}/${index}.txt`, text));
  write("classes/bad/.DS_Store", "\0");
  expect(await collect(readExamples(path("classes")))).toEqual([0, 2, 1, 3].map((index) => examples[index]));
});

test("any text survives quoting, across the chunks of a large file", async () => {
  const text = fc.string({
    unit: fc.constantFrom('"', ",", "\n", "\t", ";", " ", "word", "é", "🚲"),
    maxLength: 40,
  });
  const many = fc.sample(text, 20_000).map((sample, row) => ({ text: sample, label: `c${row % 3}` }));
  for (const delimiter of [",", "\t"]) {
    const lines = many.map((example) => `${quoted(example.text)}${delimiter}${example.label}\n`);
    expect(await read("large.csv", `text${delimiter}label\n${lines.join("")}`)).toEqual(many);
  }
});

test("quotes in an unquoted tab-separated file never join rows", async () => {
  const texts = ['"so it begins', "in the middle", 'and it ends"', "one more line"];
  const found = await read("raw.tsv", texts.map((text, row) => `c${row % 2}\t${text}\n`).join(""));
  expect(found.map(({ text }) => text)).toEqual(texts);
});

test("a first row whose label is also a column's usual name is data", async () => {
  expect(
    await read("kinds.csv", "where is it,question\nit is here,comment\nwho has it,question\n"),
  ).toHaveLength(3);
});

test("a label takes its commonest spelling", async () => {
  const found = await read("typed.csv", `text,label\ntea,GOOD.\n${body}`);
  expect(found).toEqual([{ text: "tea", label: "good" }, ...examples]);
});

test("numbers match with and without .0, and a missing value is no label", async () => {
  const found = await read("numbers.csv", "text,label\na,1\nb,1\nc,1.0\nd,NaN\ne,2\n");
  expect(found.map(({ label }) => label)).toEqual(["1", "1", "1", "2"]);
});

test("skipped rows are reported", async () => {
  const notes = [];
  expect(
    await read("skips.csv", `${csv}text,label\nno label here,\n`, {
      onProgress: ({ message }) => notes.push(message),
    }),
  ).toEqual(examples);
  expect(notes.join("\n")).toMatch(
    /line 6: skipped a repeat of the header[^]*line 7: skipped a row with no label/,
  );
});

test("options settle what a file leaves open", async () => {
  expect(await read("latin.csv", Buffer.from(csv, "latin1"), { encoding: "windows-1252" })).toEqual(examples);
  const cased = await read("cased.csv", `${csv}tea,Good\n`, { labelCase: "keep" });
  expect(cased.at(-1).label).toBe("Good");
  const wide = `a,b,c\n${rows(({ text, label }) => `${quoted(text)},x${label},${label}`)}`;
  expect(await read("wide.csv", wide, { labelColumn: "C" })).toEqual(examples);
  expect(await read("wide.csv", wide, { labelColumn: "3" })).toEqual(examples);
  expect(await read("wide.csv", wide, { preferredColumns: { label: "c" } })).toEqual(examples);
});

describe("a fault is named", () => {
  test.each([
    ["", "is empty"],
    ["frase,tipo\nme gusta,pos\nno me gusta,neg\n", "cannot tell whether line 1 is a header"],
    [`thanks,other\nhello,greeting\n${body}`, "cannot tell whether line 1 is a header"],
    [`${csv}"broken screen,bad\nnice cake,superb\na tv of 40",good\n`, "line 6: a stray quote joins 3 rows"],
    [
      `title,comment,label\n${rows(({ text, label }, row) => `${quoted(text)},${row ? "" : "see me"},${label}`)}`,
      "set `textColumn`",
    ],
    ["text,label\n", "has a header but no rows"],
    ["just a line\nand another\n", "has one column"],
    [`${csv}"two\nlines",bad\nbread, butter,good\n`, "line 8: 3 cells in a table of 2 columns"],
    [`${csv}no label\n`, 'line 6: column "label" is missing'],
    [`${csv}"never closed,bad\n`, "line 6: a quoted cell is not closed"],
    [`${csv}tea,A\nmilk,a\n`, 'line 7: the labels "a" and "A" may be one or two'],
    [Buffer.from(csv, "utf16le"), "is not UTF-8 text"],
    [Buffer.from(csv, "latin1"), "is not UTF-8 text"],
    [
      `text,category,intent\n${rows(({ text, label }) => `${quoted(text)},x,${label}`)}`,
      'set `labelColumn` to one of "category", "intent"',
    ],
    ['{"text":"a","label":"b"}\n{"text":\n', "line 2: "],
    ['[{"text":"a","label":"b"},', "not valid JSON"],
    ['{"text":["a","b"],"label":"c"}\n', "holds a list, not text"],
  ])("case %#", async (content, message) => {
    const failure = read("faulty.csv", content);
    await expect(failure).rejects.toThrow(message);
    await expect(failure).rejects.toBeInstanceOf(WoodchuckError);
  });

  test("in a missing or damaged file", async () => {
    await expect(collect(readExamples(path("absent.csv")))).rejects.toThrow("absent.csv: no such file");
    await expect(read("cut.csv.gz", gzipSync(csv).subarray(0, 40))).rejects.toThrow("not a whole gzip file");
  });
});

test.skipIf(!hasData())("the SMS spam collection is read whole", async () => {
  const messages = await collect(readExamples(dataPath("sms-spam/messages.tsv")));
  expect(messages).toHaveLength(5574);
  expect(messages.filter(({ label }) => label === "spam")).toHaveLength(747);
  expect(messages.filter(({ text }) => text.startsWith('"'))).toHaveLength(54);
});
