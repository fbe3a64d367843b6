import { expect, test } from "vitest";
import { scratchFolder } from "#testing";
import { readMisspellings } from "./misspellings";

const { write } = scratchFolder();
const read = (text: string) => readMisspellings(write("pairs.txt", text));

test.each([
  "teh\tthe\nadn\tand",
  '\ufeffWrong,Right\r\n"teh","the"\r\n,\r\nadn,and\r\n',
  "sep=;\ncorrect;typo\nthe;teh\nand;adn",
  "Correct spelling,Misspelling\nthe,teh\nand,adn",
  "word,misspelling,count\nthe,teh,5\nand,adn,3",
  "teh,the,5\nadn,and,3",
  '{"right":"the","wrong":"teh"}\n{"wrong":"adn","right":"and"}',
  "# a comment\nteh->the, ten,\nadn -> and",
  "the: teh\n\nand: adn",
  "$the\nteh\n$and\nadn",
  "<ERR targ=the> teh </ERR> cat <ERR targ=and> adn\n</ERR>",
])("%j holds two pairs", async (text) => {
  expect((await read(text)).pairs).toMatchObject([
    { wrong: "teh", right: "the" },
    { wrong: "adn", right: "and" },
  ]);
});

test("only a table without a header may be either way round", async () => {
  expect((await read("the,teh")).pairs[0].eitherWay).toBe(true);
  expect((await read("right,wrong\nthe,teh")).pairs[0].eitherWay).toBeUndefined();
});

test("marked text loses its marks and keeps their places", async () => {
  expect((await read("I go <ERR targ=sometimes> some times </ERR> .")).texts).toEqual([
    { text: "I go some times .", errors: [{ start: 5, end: 15, right: "sometimes" }] },
  ]);
});

test("a fault is named with its line", async () => {
  await expect(read("teh,the\n\nadn")).rejects.toThrow(/line 3: expected "wrong,right"/);
  await expect(read("fine\n<ERR targ=the> teh")).rejects.toThrow("line 2: an error must be marked");
  await expect(read("\n")).rejects.toThrow("has no misspellings");
});
