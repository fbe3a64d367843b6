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
