import { expect, test } from "vitest";
import { scratchFolder } from "#testing";
import { failure, woodchuck } from "./woodchuck";

const { path, write } = scratchFolder();
const glove = write("glove.txt", "man 1 0 0\nwoman 1 1 0\nking 2 0 2\nqueen 1 1 1\nturnip 0 -3 0\n");
const jsonLines = ({ stdout }) => stdout.trimEnd().split("\n").map(JSON.parse);

test("similar answers each line of standard input, known or not", () => {
  const answers = woodchuck(["similar", glove, "--top", "1", "--json"], {
    input: "man\r\nqeuen\r\nking\r\n",
  });
  expect(jsonLines(answers)).toMatchObject([
    { word: "man", neighbours: [{ word: "woman" }] },
    { word: "qeuen", neighbours: null, suggestions: ["queen"] },
    { word: "king", neighbours: [{ word: "queen" }] },
  ]);
  expect(failure(["similar", glove, "qeuen"])).toMatch(/^1 .*near spellings: "queen"\n$/);
});

test("analogy multiplies on request", () => {
  const { stdout } = woodchuck([
    "analogy",
    glove,
    "man",
    "king",
    "woman",
    "--method",
    "multiply",
    "--top",
    "1",
  ]);
  // ((1 + √⅔) / 2)² / ((1 + √⅓) / 2)
  expect(stdout).toBe("queen  1.046\n");
});

test("predict gives each text a vector, or says that it has none", () => {
  const input = "Turnip!\ncocoa\n";
  expect(woodchuck(["predict", glove], { input }).stdout).toBe(
    "0.0000000 -1.0000000 0.0000000\n0.0000000 0.0000000 0.0000000\n",
  );
  expect(jsonLines(woodchuck(["predict", glove, "--json"], { input }))).toEqual([
    { vector: [0, -1, 0] },
    { vector: null },
  ]);
  const table = write("notes.csv", "id,text\n1,a turnip\n2,some cocoa\n");
  expect(woodchuck(["predict", glove, table]).stdout).toBe(
    'id,text,vector\n1,a turnip,"[0,-1,0]"\n2,some cocoa,\n',
  );
});

test("export converts the first words of a file to a model", () => {
  const model = path("glove.wck");
  expect(woodchuck(["export", glove, "--format", "wck", "--vocab-size", "2", "-o", model]).status).toBe(0);
  expect(woodchuck(["similar", model, "man"]).stdout).toBe("woman  0.707\n");
});
