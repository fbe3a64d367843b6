import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { collect, scratchFolder } from "#testing";
import { readDocuments } from "./document-batches";

const { write } = scratchFolder();

/** Adds each text in capitals, and leaves out the rows that say "drop". */
async function shouted(name, content, options = {}) {
  let output = "";
  const batches = readDocuments(write(name, content), { addedColumns: ["loud"], ...options });
  for await (const { documents, withValues } of batches)
    output += withValues(documents.map((text) => (text === "drop" ? undefined : [text.toUpperCase()])));
  return output;
}

test.each([
  ["quotes.csv", '"id","text"\n"01","a, b"\n2,drop\n3,c', '"id","text",loud\n"01","a, b","A, B"\n3,c,C\n'],
  [
    "excel.csv",
    '\ufeffsep=;\r\nMarch\r\nid;text\r\n1;"a\r\nb"\r\n;\r\n2;c\r\n\r\n',
    '\ufeffsep=;\r\nMarch\r\nid;text;loud\r\n1;"a\r\nb";"A\nB"\r\n;\r\n2;c;C\r\n\r\n',
  ],
  ["ragged.csv", "text,x,y\na\nb,1,2,,\nc,1,2\nd,1,2\n", "text,x,y,loud\na,,,A\nb,1,2,B\nc,1,2,C\nd,1,2,D\n"],
  ["clash.csv", "text,Loud\na,b\n", "text,Loud,loud_2\na,b,A\n"],
  ["formulas.csv", "text\n=a+1\n@b\n-1\n", "text,loud\n'=a+1,'=A+1\n'@b,'@B\n-1,-1\n"],
  ["titled.tsv", '=T()\ntext\t@n\n"=a"\t+1.5\n', `'=T()\ntext\t'@n\tloud\n"'=a"\t+1.5\t'=A\n`],
  ["utf16.tsv", Buffer.from("\ufeffid\ttext\n1\té\n", "utf16le"), "\ufeffid\ttext\tloud\n1\té\tÉ\n"],
  [
    "lines.jsonl",
    '{"text": "a", "n": 1.50}\r\n\r\n{"text":"drop"}\r\n{"__proto__":{},"text":"b"}',
    '{"text": "a", "n": 1.50,"loud":"A"}\n{"__proto__":{},"text":"b","loud":"B"}\n',
  ],
  [
    "array.json",
    '[{"text":"drop"}, {"id": 12345678901234567891, "text": "a", "x": [null, {"y": true}]}, {"text": "b"}]',
    '[\n{"id":12345678901234567891,"text":"a","x":[null,{"y":true}],"loud":"A"},\n{"text":"b","loud":"B"}\n]\n',
  ],
  [
    "frame.json",
    '{"text":{"7":"a","2":"b"},"id":{"7":12345678901234567891,"2":0}}',
    '[\n{"index":7,"text":"a","id":12345678901234567891,"loud":"A"},\n{"index":2,"text":"b","id":0,"loud":"B"}\n]\n',
  ],
])("%s is copied with a column added", async (name, content, expected) => {
  expect(await shouted(name, content)).toBe(expected);
});

test("no row shifts, across the chunks of a large file", async () => {
  const unit = fc.constantFrom('"', ",", "\n", "\r\n", "\r", " ", "word", "é", "🚲");
  const rows = fc.sample(fc.string({ unit, maxLength: 30 }), 8000).map((text, id) => [String(id), text]);
  const output = await shouted("large.csv", Papa.unparse([["id", "text"], ...rows]));
  expect(Papa.parse(output, { newline: "\r\n", skipEmptyLines: true }).data.slice(1)).toEqual(
    rows.map(([id, text]) => [id, text, text.toUpperCase().replace(/\r\n?/g, "\n")]),
  );
});

test("a field that turns up late is never overwritten", async () => {
  const content = `${'{"text":"a"}\n'.repeat(1500)}{"text":"b","loud":1}\n`;
  await expect(shouted("late.jsonl", content)).rejects.toThrow('line 1501 already has a field "loud"');
});

test.each([
  ["text,label\na,b\n", {}, ["a"]],
  ['\ufeffid;"Text"\r\n1;a\r\n', {}, ["a"]],
  ["text,label\na\n", { header: "no" }, ["text,label", "a"]],
  ["Text, please\na\n", {}, ["Text, please", "a"]],
  ["text\na", {}, ["text", "a"]],
])("%j is a table only if it starts with the header of training", async (content, options, expected) => {
  const preferredColumns = { text: "text", label: "label" };
  const batches = await collect(readDocuments(write("piped", content), { preferredColumns, ...options }));
  expect(batches.flatMap(({ documents }) => documents)).toEqual(expected);
});

test("a single text for a model of several fields is refused before any output", async () => {
  const options = { preferredColumns: { text: ["Subject", "Body"] }, addedColumns: ["label"] };
  await expect(readDocuments(write("lines", "hi\n"), options).next()).rejects.toThrow(
    'first line is "Subject,Body"',
  );
  const table = readDocuments(write("t.csv", "a,b\nc,d\n"), { ...options, textColumn: "a", header: "yes" });
  await expect(table.next()).rejects.toThrow("a column for each");
});
