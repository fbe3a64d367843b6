import { describe, expect, test } from "vitest";
import { collect, scratchFolder } from "#testing";
import { readExamples } from "./examples";

const { write } = scratchFolder();
const read = (content, options?) => collect(readExamples(write("data.txt", content), options));
const first = async (content, options?) => (await read(content, options))[0];
const mails = (header) => `${header}\nLost card,I left it there,cards\nA fee,Why was I charged,fees\n`;

describe("several text columns", () => {
  const fields = { subject: "Lost card", body: "I left it there" };

  test("are used unasked for a subject and a body", async () => {
    expect((await first(mails("subject,body,label"))).text).toEqual(fields);
  });

  test("are pointed out when their names say nothing", async () => {
    const notes = [];
    const onProgress = ({ message }) => notes.push(message);
    expect((await first(mails("text,reply,label"), { onProgress })).text).toBe("Lost card");
    expect(notes[0]).toContain('set `textColumn` to "text,reply"');
  });

  test.each([["a, b,c"], [["a, b", "C"]], ["1,2"]])("can be named as %j", async (textColumn) => {
    expect((await first(mails('"a, b",c,label'), { textColumn })).text).toEqual({
      "a, b": "Lost card",
      c: "I left it there",
    });
  });

  test("are read as they were in training", async () => {
    const preferredColumns = { text: ["subject", "body"] };
    expect((await first(mails("SUBJECT,Body,label"), { preferredColumns })).text).toEqual(fields);
    expect((await first(mails("a,b,label"), { preferredColumns, textColumn: "a,b" })).text).toEqual(fields);
    await expect(read(mails("a,body,label"), { preferredColumns })).rejects.toThrow('no column "subject"');
    const single = { preferredColumns: { text: "body" } };
    expect((await first(mails("subject,body,label"), single)).text).toBe(fields.body);
  });
});

test("a group column is neither text nor label, and an empty cell is in no group", async () => {
  const content = "text,who,verdict\na b,ann,x\nc d,ann,x\ne f,,y\ng h,ann,y\n";
  const found = await read(content, { groupColumn: "Who" });
  expect(found.map(({ label, group }) => `${label} ${group}`)).toEqual([
    "x ann",
    "x ann",
    "y undefined",
    "y ann",
  ]);
});

test.each(["Total,2", "2,Grand total", "Summe:,=COUNTA(B2:B3)"])(
  "a last row %s is no example",
  async (row) => {
    expect(await read(`text,label\nwarm tea,good\ncold tea,bad\n${row}\n`)).toHaveLength(2);
  },
);

test("a last text that says Total is an example if it has a label", async () => {
  expect(await read("text,label\nwarm tea,1\ncold tea,0\nTotal,1\n")).toHaveLength(3);
});

test("labels lose the .0 of pandas, and take the spelling of a model", async () => {
  expect((await first("text,label\na,1.0\nb,\nc,0.0\n")).label).toBe("1");
  expect((await first("text,label\na,1.0\nb,1.5\n")).label).toBe("1.0");
  expect((await first("text,label\na,GOOD\n", { preferredColumns: { labels: ["good"] } })).label).toBe(
    "good",
  );
});

// As pandas 2 writes a frame whose rows were shuffled.
test.each([
  '{"text":{"5":"a: {b}","2":"c, d"},"label":{"5":"x","2":"y"}}',
  '{"5":{"text":"a: {b}","label":"x"},"2":{"text":"c, d","label":"y"}}',
  '{"columns":["text","label"],"index":[5,2],"data":[["a: {b}","x"],["c, d","y"]]}',
  '{"text":["a: {b}","c, d"],"label":["x","y"]}',
])("the data frame %s gives its rows in order", async (content) => {
  expect(await read(content)).toEqual([
    { text: "a: {b}", label: "x" },
    { text: "c, d", label: "y" },
  ]);
});

test("a workbook is recognised under any name", async () => {
  await expect(read(Buffer.from("504b030414000600", "hex"))).rejects.toThrow("save its table as CSV");
});

async function withNotes(content, options = {}) {
  const notes = [];
  const examples = await read(content, { ...options, onProgress: ({ message }) => notes.push(message) });
  return { examples, notes: notes.join("\n") };
}

test("a summary is not used unasked", async () => {
  expect((await first(mails("text,summary,label"))).text).toBe("Lost card");
});

test("failed formulas are no labels, and placeholders are pointed out", async () => {
  const { examples, notes } = await withNotes("text,label\na,ok\nb,#REF!\nc,#DIV/0!\nd,n/a\ne,?\n");
  expect(examples.map(({ label }) => label)).toEqual(["ok", "n/a", "?"]);
  expect(notes).toContain('kept as labels: "n/a", "?"');
});

test("numbered label columns are several labels, or are pointed out", async () => {
  const rows = "a b,food,\nc d,price,food\ne f,,\n";
  const labels = async (header, options?) =>
    (await read(`${header}\n${rows}`, options)).map((example) => example.labels);
  const expected = [["food"], ["price", "food"], []];
  expect(await labels("text,Tag 1,Tag 2")).toEqual(expected);
  expect((await withNotes(`text,label,label2\n${rows}`)).notes).toContain('to "label,label2"');
  expect(await labels("text,label,label2", { labelColumn: "label,label2" })).toEqual(expected);
  expect((await first("text,tag1,tag2\na b,0,1\nc d,1,0\n")).labels).toEqual(["tag2"]);
});

test("a field that the named columns leave out is pointed out", async () => {
  const options = { preferredColumns: { text: ["subject", "body"] }, textColumn: "body" };
  expect((await withNotes(mails("a,body,label"), options)).notes).toContain('also had text in "subject"');
});
