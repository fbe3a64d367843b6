import { expect, test } from "vitest";
import { scratchFolder } from "#testing";
import { failure, woodchuck } from "./woodchuck";

const { write } = scratchFolder();

test("distance prints the number", () => {
  expect(woodchuck(["distance", "intention", "execution"]).stdout).toBe("5\n");
  expect(woodchuck(["distance", "intention", "execution", "--substitution-cost", "2"]).stdout).toBe("8\n");
  expect(woodchuck(["distance", "intention", "execution", "--max-distance", "4"]).stdout).toBe(">4\n");
  expect(woodchuck(["distance", "a red fox", "a  fox", "--words", "--json"]).json()).toEqual({ distance: 1 });
});

test("distance shows an alignment and its table", () => {
  expect(woodchuck(["distance", "at", "cut", "--align", "--table"]).stdout.split("\n")).toEqual([
    ...["2", ""],
    ...["*  a  t", "c  u  t", "i  s", ""],
    ...["   #  c  u  t", "#  0  1  2  3", "a  1  1  2  3", "t  2  2  2  2", ""],
  ]);
});

test("wer pairs lines, blank ones too, however the files were saved", () => {
  const reference = write("said.txt", "\ufeffthe red fox\r\nran off\r\nhome\r\n\r\n");
  const rates = woodchuck(["wer", reference, "--json"], { input: "the bed fox\n\nhome" }).json();
  expect(rates).toMatchObject({ wer: 3 / 6, cer: 8 / 22, sentences: 3 });
  expect(failure(["wer", reference, write("short.txt", "the red fox\n")])).toMatch(
    /^1 woodchuck: .*short.txt has nothing to pair with line 2 of .*said.txt.*\n$/,
  );
});

test("nearest ranks by distance and then by count", () => {
  const dictionary = write("words.txt", "cart 2\r\ncat 90\r\n\r\ncafe\u0301 5\r\nact 7\r\n");
  expect(woodchuck(["nearest", dictionary, "cta", "--top", "2"]).stdout).toBe("cta\tcat 1\tact 2\n");
  expect(woodchuck(["nearest", dictionary, "--json", "--top", "1"], { input: "café\n" }).json()).toEqual({
    word: "café",
    matches: [{ word: "café", distance: 0 }],
  });
  expect(failure(["nearest", write("none.txt", "\n"), "a"])).toMatch(/^1 woodchuck: .* has no words\n$/);
});
