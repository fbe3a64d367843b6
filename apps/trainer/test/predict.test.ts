import { beforeAll, expect, test } from "vitest";
import { scratchFolder } from "#testing";
import { woodchuck } from "./woodchuck";

const { path, write } = scratchFolder();
const train = (name, content, ...flags) => {
  const { status, stderr } = woodchuck([
    "train",
    "nb",
    write(`${name}.csv`, content),
    "-o",
    path(name),
    ...flags,
  ]);
  expect(status, stderr).toBe(0);
};
const predict = (model, name, content, ...flags) =>
  woodchuck(["predict", path(model), write(name, content), ...flags], { maxBuffer: 2 ** 26 }).stdout;
const masked = (output) => output.replace(/\b(0\.\d+|1)(?=\r?\n|[;,}])/g, "P");

beforeAll(() => {
  train("single", "text,label\nlost card,cards\nnew card,cards\nsend money,=SUM(A1)\nmoney sent,=SUM(A1)\n");
  const mails =
    "card,it is lost,cards\nmoney,send it now,money\nboth,card and money,cards|money\nhi,good day,\n";
  train("mail", `Subject,Body,Tags\n${mails.repeat(8)}`);
});

test("a spreadsheet comes back with columns added, and no formula among them", () => {
  expect(masked(predict("single", "in.csv", "\ufeffid;Text\r\n007;a card\r\n8;money\r\n"))).toBe(
    "\ufeffid;Text;predicted_label;probability\r\n007;a card;cards;P\r\n8;money;'=SUM(A1);P\r\n",
  );
});

test("records keep their fields, and --json gives the results alone", () => {
  const line = '{"id": 12345678901234567890, "text": "card"}\n';
  expect(masked(predict("single", "in.jsonl", line, "--explain"))).toBe(
    '{"id": 12345678901234567890, "text": "card","predicted_label":"cards","probability":P,"evidence":"card"}\n',
  );
  expect(Object.keys(JSON.parse(predict("single", "in.jsonl", line, "--json")))).toEqual([
    "label",
    "probability",
    "probabilities",
  ]);
});

test("fastText's labels are not read as words", () => {
  expect(predict("single", "in.txt", "__label__money card\n", "--json")).toBe(
    predict("single", "in.txt", "card\n", "--json"),
  );
});

test("a model finds its text columns and label separator again", () => {
  const content = "BODY,subject,tags\ncard and money,both,money|cards\n";
  expect(JSON.parse(predict("mail", "in.csv", content, "--json")).labels.sort()).toEqual(["cards", "money"]);
  expect(woodchuck(["eval", path("mail"), path("in.csv"), "--json"]).json().microF1).toBe(1);
});
