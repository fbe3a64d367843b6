import { expect, test } from "vitest";
import { scratchFolder } from "#testing";
import { failure, woodchuck } from "./woodchuck";

const { path, write } = scratchFolder();
const corpus = write("corpus.txt", "We received a letter from home. Please fill in the form.\n".repeat(200));

test("spell goes from a text to corrections, and keeps line ends", () => {
  const draft = write("draft.txt", "We recieved  a letter form home.\r\n\r\nA leter!");
  expect(woodchuck(["spell", corpus, draft]).stdout).toBe(
    "We received  a letter from home.\r\n\r\nA letter!",
  );
  expect(woodchuck(["spell", corpus, draft, "--list", "--no-real-words"]).stdout).toMatch(
    /^1:4\trecieved\treceived\t[\d.]+\n3:3\tleter\tletter\t[\d.]+\n$/,
  );
});

test("a speller is trained, scored and applied", () => {
  const [model, pairs] = [path("speller.wck"), write("pairs.txt", "letter: leter lettar\nzebra: zebbra\n")];
  expect(
    woodchuck(["train", "speller", corpus, "-o", model, "--misspellings", pairs, "--json"]).json(),
  ).toMatchObject({
    words: 11,
    misspellings: 3,
  });
  expect(woodchuck(["eval", model, pairs, "--json"]).json()).toMatchObject({
    accuracy: 2 / 3,
    coverage: 2 / 3,
  });
  expect(woodchuck(["predict", model], { input: "a leter" }).stdout).toBe("a letter\n");
  expect(woodchuck(["spell", model, "--words"], { input: "Leter\n" }).stdout).toBe("Leter\tLetter 1.000\n");
  expect(woodchuck(["spell", model, "--json"], { input: "a leter" }).json()).toMatchObject({
    text: "a letter",
    corrections: [{ word: "leter", start: 2, end: 7 }],
  });
  expect(failure(["spell", model, "--min-count", "2"], { input: "" })).toMatch(
    /^2 woodchuck: --min-count is for learning from text/,
  );
});

test("a table keeps its columns and gains the corrected text", () => {
  const table = write("notes.csv", 'id,text\n7,"a leter, from home"\n');
  expect(woodchuck(["spell", corpus, table]).stdout).toBe(
    'id,text,corrected\n7,"a leter, from home","a letter, from home"\n',
  );
  const record = { id: 7, text: "a leter\nfrom home" };
  expect(woodchuck(["spell", corpus], { input: JSON.stringify(record) }).json()).toEqual({
    ...record,
    corrected: "a letter\nfrom home",
  });
});
