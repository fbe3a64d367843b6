import { beforeAll, expect, test } from "vitest";
import { scratchFolder } from "#testing";
import { failure, woodchuck } from "./woodchuck";

const { path, write } = scratchFolder();
const ROWS = "Ana N B-PER\nflew V O\nto P O\nNew N B-LOC\nYork N I-LOC\n. . O\n\n".repeat(2);
const names = path("names.wck");
const train = (kind: string, data: string, model: string, ...flags: string[]) =>
  woodchuck(["train", kind, data, "-o", model, ...flags]);
const predict = (model: string, input: string, ...flags: string[]) =>
  woodchuck(["predict", model, ...flags], { input });

beforeAll(() => void expect(train("crf", write("names.txt", ROWS), names).stderr).toContain("spans in IOB2"));

test("eval scores tags and spans, and says how", () => {
  const json = woodchuck(["eval", names, path("names.txt"), "--json"]).json();
  expect(json).toMatchObject({ accuracy: 1, unknownAccuracy: null, tokens: 12, f1: 1 });
  expect(woodchuck(["eval", names, path("names.txt")]).stdout).toContain("as conlleval does");
  expect(woodchuck(["inspect", names, "--json"]).json()).toMatchObject({
    family: "tagger",
    types: ["LOC", "PER"],
  });
});

test("predict takes raw text, tokens, rows and tables", () => {
  expect(predict(names, "to New York.\n\n").stdout).toBe("to/O New/B-LOC York/I-LOC ./O\n\n");
  expect(predict(names, "to  New York (.)\n", "--json", "--format", "tokens").json()).toMatchObject({
    words: ["to", "New", "York", "(.)"],
    entities: [{ type: "LOC", text: "New York", start: 4, end: 12 }],
  });
  expect(predict(names, ROWS).stdout).toBe(ROWS.replace(/ \S+\n/g, (tag) => tag.trimEnd() + tag));
  expect(predict(names, "", write("in.csv", "id,text\n1,Ana flew to New York.\n")).stdout).toBe(
    "id,text,predicted_entities\n1,Ana flew to New York.,Ana/PER|New York/LOC\n",
  );
});

test("CoNLL-U keeps all but the column that the model learned", () => {
  const treebank = (a: string, b: string) =>
    `# text = del\n1-2\tdel${"\t_".repeat(8)}\n1\tde\tde\tADP\t${a}\t_\t0\troot\t_\tA=1\n` +
    `2\tel\tel\tDET\t${b}\t_\t1\tdet\t_\t_\n2.1\tx${"\t_".repeat(8)}\n\n`;
  const [data, model] = [write("es.conllu", treebank("sp", "da").repeat(2)), path("es.wck")];
  train("hmm", data, model, "--tag-column", "xpos");
  expect(predict(model, treebank("_", "_")).stdout).toBe(treebank("sp", "da"));
  expect(predict(model, "del\n").stdout).toBe("de/sp el/da\n");
  expect(woodchuck(["eval", model, data, "--json"]).json().accuracy).toBe(1);
  expect(predict(names, treebank("_", "_")).stdout).toMatch(/\tADP\t.*\tA=1\|NER=/);
});

test("a model with feature columns remembers them, and refuses raw text", () => {
  const model = path("columns.wck");
  train("perceptron-tagger", path("names.txt"), model, "--feature-columns", "2");
  expect(predict(model, "to P\nNew N\nYork N\n. .\n").stdout).toBe(
    "to P O\nNew N B-LOC\nYork N I-LOC\n. . O\n",
  );
  expect(failure(["predict", model], { input: "Ana flew home.\nBo flew too.\n" })).toMatch(/raw text lacks/);
  expect(failure(["predict", model], { input: "Ana flew\n" })).toMatch(
    /^2 .*--feature-columns, which raw text lacks/,
  );
});

test("convert-tags rewrites a scheme", () => {
  const { stdout } = woodchuck(["convert-tags", "--scheme", "bioes"], {
    input: "# id = 1\na N B-X\nb N B-X\n",
  });
  expect(stdout).toBe("# id = 1\na N S-X\nb N S-X\n");
});

test("a spreadsheet's empty notes keep their column", () => {
  const sheet = "word\ttag\tnotes\nAna\tB-PER\tsure\nflew\tO\t\n.\tO\t\n";
  expect(predict(names, sheet).stdout).toBe(
    "word\ttag\tnotes\tpredicted_tag\nAna\tB-PER\tsure\tB-PER\nflew\tO\t\tO\n.\tO\t\tO\n",
  );
});

test("eval counts one of a thing in the singular", () => {
  const { stdout, stderr } = woodchuck(["eval", names, write("one.conll", "Ana B-ORG\n")]);
  expect(stdout).toContain("on 1 token in 1 sentence\n");
  expect(stderr).toContain("1 word has a tag");
});
