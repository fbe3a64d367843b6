import { expect, test } from "vitest";
import { scratchFolder } from "#testing";
import { failure, woodchuck } from "./woodchuck";

const { path, write } = scratchFolder();

test("lemmatize knows English", () => {
  expect(woodchuck(["lemmatize"], { input: "rated hoping uses\n\ngeese\n" }).stdout).toBe(
    "rate hope use\n\ngoose\n",
  );
  expect(woodchuck(["lemmatize", "--pos", "VERB", "--json"], { input: " building" }).json()).toEqual({
    words: ["building"],
    lemmas: ["build"],
    offsets: [[1, 9]],
  });
  expect(woodchuck(["lemmatize"], { input: "they're sure we weren’t" }).stdout).toBe(
    "they be sure we be not\n",
  );
  expect(failure(["lemmatize", "--pos", "v"], { input: "" })).toMatch(
    /^2 woodchuck: --pos must be one of ADJ/,
  );
});

test("a lemmatizer is trained, scored, inspected and applied", () => {
  const rows = ["1\tgatos\tgato\tNOUN", "2\tcantaban\tcantar\tVERB"];
  const treebank = write("es.conllu", rows.map((row) => `${row}${"\t_".repeat(6)}\n`).join(""));
  const model = path("es.wck");
  expect(woodchuck(["train", "lemmatizer", treebank, "-o", model]).status).toBe(0);
  expect(woodchuck(["eval", model, treebank, "--json"]).json()).toMatchObject({ accuracy: 1, tokens: 2 });
  expect(woodchuck(["inspect", model, "--json"]).json()).toMatchObject({
    kind: "lemmatizer",
    tags: ["NOUN", "VERB"],
  });
  expect(woodchuck(["predict", model], { input: "perros bailaban" }).stdout).toBe("perro bailar\n");
  expect(woodchuck(["lemmatize", "-m", model, treebank]).stdout).toBe("gato cantar\n");
});
