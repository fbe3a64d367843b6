import { readFileSync } from "node:fs";
import { dataPath, hasData } from "#testing";
import { OptionError } from "@woodchuck/core";
import { expect, test, vi } from "vitest";
import { stem, stemmerOption } from "./stem";

const stems = (words, stemmer) =>
  words
    .split(" ")
    .map((word) => stem(word, stemmer))
    .join(" ");

test("short words", () => {
  expect(["ued", "ied", "eed", ""].map((word) => stem(word))).toEqual(["u", "i", "eed", ""]);
});

test("the two variants of Porter's stemmer", () => {
  expect(stems("as ties skies possibly sprays", "porter")).toBe("a ti ski possibli sprai");
  expect(stems("as ties skies possibly sprays", "porter-revised")).toBe("as ti ski possibl sprai");
  expect(stems("Generalizations OSCILLATORS constructor")).toBe("gener oscil constructor");
});

test.runIf(hasData())("every stem in Porter's vocabulary", () => {
  const [words, expected] = ["words", "stems"].map((name) =>
    readFileSync(dataPath(`porter/${name}.txt`), "utf8").split("\n"),
  );
  expect(words.map((word) => stem(word))).toEqual(expected);
});

// The answers are those of NLTK's Snowball stemmers.
test.each([
  ["french", "continuellement chante\u0301es", "continuel chant"],
  ["german", "Häuser aufeinanderfolgenden", "haus aufeinanderfolg"],
  ["spanish", "corriendo canciones", "corr cancion"],
  ["russian", "книгами красивая", "книг красив"],
])("Snowball for %s", (language, words, expected) => {
  expect(stems(words, language)).toBe(expected);
});

test.each(stemmerOption("porter").choices)(
  "%s leaves class tokens alone, and survives a huge word",
  (name) => {
    expect(stems("_email_ _digits_ _number_ _rare_", name)).toBe("_email_ _digits_ _number_ _rare_");
    for (const letter of "yß") expect(stem(letter.repeat(1e6), name)).toHaveLength(1e6);
  },
);

test("an unknown stemmer is refused", () => {
  expect(() => stem("a", "__proto__")).toThrow(OptionError);
});

test("a browser is told how to add a language", async () => {
  vi.resetModules();
  vi.doMock("#text-runtime", () => import("../runtime/web"));
  const web = await import("./stem");
  expect(() => web.stem("chantées", "french")).toThrow(/addStemmer\("french", stemmer\)/);
  web.addStemmer("french", (await import("@orama/stemmers/french")).stemmer);
  expect(web.stem("chantées", "french")).toBe("chant");
});
