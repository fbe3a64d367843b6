import { expect, test } from "vitest";
import { Affixes } from "./affixes";
import { LexiconBuilder } from "./lexicon";
import { scanSentences } from "./text/scan";

test("a known word with a usual affix added or removed may be a new word", () => {
  const pairs = ["count", "limit", "print", "paint"].map((stem) => `${stem} re${stem} ${stem}s`).join(" ");
  const builder = new LexiconBuilder();
  for (const sentence of scanSentences(`${pairs} start rebuild markets`)) builder.addSentence(sentence);
  const affixes = new Affixes(builder.finish(1));
  for (const word of ["restart", "starts", "build", "market"])
    expect(affixes.chanceOf(word)).toBeGreaterThan(0);
  for (const word of ["erstart", "startz", "ebuild", "marke"]) expect(affixes.chanceOf(word)).toBe(0);
});
