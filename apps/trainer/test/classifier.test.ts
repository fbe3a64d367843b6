import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { needs, scratchFolder } from "#testing";
import { failure, woodchuck } from "./woodchuck";

const { folder, path, write } = scratchFolder();
const rows = [
  "my card is lost,cards,low",
  "the card was stolen,cards,high",
  "send money abroad,transfers,low",
  "money did not arrive,transfers,high",
];
const tickets = write("tickets.csv", `text,label,urgency\n${rows.join("\n")}\n`);
const model = path("tickets.wck");

beforeAll(() => {
  const trained = woodchuck([
    "train",
    "logreg",
    tickets,
    "-o",
    model,
    "--json",
    "--data-language",
    "British English",
  ]);
  expect(trained.stderr).toContain('labels from column "label"');
  expect(trained.json()).toMatchObject({ kind: "logreg", labels: ["cards", "transfers"], backend: "wasm" });
});

test("eval reports scores", () => {
  expect(woodchuck(["eval", model, tickets, "--json"]).json()).toMatchObject({
    accuracy: 1,
    macroF1: 1,
    microF1: 1,
    examples: 4,
  });
  expect(woodchuck(["eval", model, tickets]).stdout).toContain("accuracy 100.0%");
});

test("predict gives a result for each line or row", () => {
  expect(woodchuck(["predict", model], { input: "Stolen CARD\r\n\r\nmoney" }).stdout).toMatch(
    /^cards\n\w+\ntransfers\n$/,
  );
  expect(woodchuck(["predict", model, tickets, "--results-only"]).stdout).toBe(
    "cards\ncards\ntransfers\ntransfers\n",
  );
  const { label, probabilities, evidence } = woodchuck(["predict", model, "--json", "--explain"], {
    input: "card",
  }).json();
  expect([label, evidence[0].feature, probabilities.cards + probabilities.transfers]).toEqual([
    "cards",
    "card",
    expect.closeTo(1),
  ]);
});

test("inspect shows the datasheet, and the file holds no path", () => {
  expect(woodchuck(["inspect", model, "--json"]).json().datasheet).toMatchObject({
    examples: 4,
    dataLanguage: "British English",
  });
  expect(readFileSync(model, "latin1")).not.toContain(folder);
});

test("a model remembers the columns it was trained on", () => {
  woodchuck([
    "train",
    "logreg",
    tickets,
    "-o",
    path("urgency.wck"),
    "--label-column",
    "urgency",
    "--no-lowercase",
  ]);
  expect(woodchuck(["eval", path("urgency.wck"), tickets, "--json"]).json().classes[0].label).toBe("high");
  expect(woodchuck(["inspect", path("urgency.wck"), "--json"]).json().options.lowercase).toBe(false);
});

describe("a failed run prints one line and keeps the earlier model", () => {
  test.each([
    [[path("absent.csv")], /^1 woodchuck: cannot read .*absent.csv: no such file or directory\n$/],
    [[write("empty.csv", "")], /^1 woodchuck: .*empty.csv is empty\n$/],
    [
      [write("ragged.csv", "text,label\na,b\nc,d\ne,f,g\n")],
      /^1 woodchuck: .*ragged.csv, line 4: 3 cells.*\n$/,
    ],
    [
      [write("unclear.csv", "text,topic,tag\na,b,c\n")],
      /^1 woodchuck: .*set --label-column to one of "topic", "tag"\n$/,
    ],
    [[tickets, model], /^1 woodchuck: .*one of the inputs\n$/],
    [[tickets, "--epochs", "0"], /^2 woodchuck: --epochs must be a whole number .*\n$/],
    [[tickets, "--epoch", "3"], /^2 woodchuck: unknown option .*--epochs.*\n$/],
    [[tickets, "--backend", "tensorflow-gpu"], /^1 woodchuck: tensorflow-gpu .*CUDA 11.2.*\n$/],
  ])("case %#", (args, expected) => {
    const before = readFileSync(model);
    expect(
      failure(["train", "logreg", ...args, "-o", model], {
        env: { ...process.env, CUDA_VISIBLE_DEVICES: "" },
      }),
    ).toMatch(expected);
    expect(readFileSync(model).equals(before)).toBe(true);
  });
});

test("a data file is never replaced by a model", () => {
  const other = write("other.csv", "text,label\n");
  expect(failure(["train", "logreg", "-o", other, tickets])).toMatch(/^1 .*not a model.*\n$/);
  expect(readFileSync(other, "utf8")).toBe("text,label\n");
});

test("a damaged model, and one of the wrong kind, are named", () => {
  expect(failure(["inspect", write("cut.wck", readFileSync(model).subarray(0, -4))])).toMatch(
    /^1 .*cut short.*\n$/,
  );
  expect(failure(["inspect", tickets])).toMatch(/^1 .*not a model.*\n$/);
  expect(failure(["similar", model, "card"])).toMatch(/^2 .*needs word vectors\n$/);
});

const { backends } = woodchuck(["doctor", "--json"]).json();

test("doctor gives the remedy for a missing backend", () => {
  expect(backends.wasm.available).toBe(true);
  expect(failure(["doctor", "tensorflow"], { env: { ...process.env, WOODCHUCK_HOME: folder } })).toMatch(
    /^1 [^]*run "woodchuck install tensorflow"/,
  );
});

test.skipIf(!needs("the tensorflow backend", backends.tensorflow.available))(
  "it trains on tensorflow",
  () => {
    const trained = woodchuck([
      "train",
      "logreg",
      tickets,
      "-o",
      path("native.wck"),
      "--backend",
      "tensorflow",
      "--json",
    ]);
    expect(trained.json().backend).toBe("tensorflow");
    expect(woodchuck(["eval", path("native.wck"), tickets, "--json"]).json().accuracy).toBe(1);
  },
);
