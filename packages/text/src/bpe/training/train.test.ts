import { DataError, OptionError } from "@woodchuck/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { trainBpe } from "./train";

/** BPE as textbooks give it: count every pair again after each merge. */
function plainMerges(text: string, alphabet: string[]): string[][] {
  const vocabulary = [...alphabet];
  const words = text.split(" ").map((word) => [...word.slice(0, -1), `${word.at(-1)}</w>`]);
  const merges: string[][] = [];
  for (;;) {
    const pairs = words.flatMap((word) => word.slice(1).map((right, at) => [word[at], right]));
    const count = ([left, right]) => pairs.filter((pair) => pair[0] === left && pair[1] === right).length;
    const order = (a, b, side) => vocabulary.indexOf(a[side]) - vocabulary.indexOf(b[side]);
    const [best] = pairs.toSorted((a, b) => count(b) - count(a) || order(a, b, 0) || order(a, b, 1));
    if (!best) return merges;
    merges.push(best);
    vocabulary.push(best.join(""));
    for (const word of words) {
      for (let at = 0; at < word.length; at++)
        if (word[at] === best[0] && word[at + 1] === best[1]) word.splice(at, 2, best.join(""));
    }
  }
}

test("learns the merges that recounting does", async () => {
  const word = fc.string({ unit: fc.constantFrom("a", "a", "b", "c"), minLength: 1, maxLength: 9 });
  await fc.assert(
    fc.asyncProperty(fc.array(word, { minLength: 1, maxLength: 7 }), async (words) => {
      const text = words.join(" ");
      const tokenizer = await trainBpe(text, { level: "character", minCount: 1 });
      expect(tokenizer.merges()).toEqual(plainMerges(text, ["a", "b", "c", "a</w>", "b</w>", "c</w>"]));
    }),
  );
});

test("marks the ends of words at character level", async () => {
  const text = "low ".repeat(5) + "lower ".repeat(2) + "newest ".repeat(6) + "widest ".repeat(3);
  const tokenizer = await trainBpe(text, { level: "character", vocabSize: 24 });
  expect(tokenizer.merges().join(" ")).toBe("e,s es,t</w> l,o");
  const ids = tokenizer.encode(" lowest \n wet? sew");
  expect(Array.from(ids, (id) => tokenizer.tokenAt(id)).join(" ")).toBe("lo w est</w> w e t <unk> s e w</w>");
  expect(tokenizer.decode(tokenizer.encode(" lowest \n two"))).toBe("lowest two");
});

test("a text that spells the mark does not end a word with it", async () => {
  const tokenizer = await trainBpe("a</w>b a</w>c a</w>d a a </w>", { level: "character", minCount: 1 });
  expect(tokenizer.decode(tokenizer.encode("a</w>a a </w>"))).toBe("a</w>a a </w>");
});

test("special tokens take the first ids, and teach no merges", async () => {
  const tokenizer = await trainBpe("<end>ab<end>ab<end>", { specialTokens: "<pad>, <end>" });
  expect(Object.fromEntries(tokenizer.specialTokens)).toEqual({ "<pad>": 0, "<end>": 1 });
  expect(tokenizer.merges()).toEqual([["a", "b"]]);
});

test("it does not matter which line ends cut the text into passages", async () => {
  const text = "if x:\n\n    y\n\n\n    z \n".repeat(3);
  const [whole, cut] = await Promise.all([trainBpe(text), trainBpe(text.split(/(?<=\n)/))]);
  expect(cut.toSaved()).toEqual(whole.toSaved());
});

test("keeps to the limits on counts and lengths, and says when pairs run out", async () => {
  const notes = [];
  const onProgress = (event) => event.type === "note" && notes.push(event.message);
  const tokenizer = await trainBpe("a".repeat(64) + " xy", { maxTokenBytes: 4, onProgress });
  expect(tokenizer.merges().join(" ")).toBe("a,a aa,aa");
  expect(notes).toEqual([expect.stringMatching(/after 2 merges/)]);
});

test("refuses what it cannot train on", async () => {
  await expect(trainBpe("")).rejects.toThrow(DataError);
  await expect(trainBpe([3])).rejects.toThrow(DataError);
  await expect(trainBpe("abc", { vocabSize: 255 })).rejects.toThrow(/at least 256/);
  await expect(trainBpe("abc", { vocabSize: 6, level: "character" })).rejects.toThrow(/at least 7/);
  await expect(trainBpe("abc", { specialTokens: ["a"] })).rejects.toThrow(OptionError);
  await expect(trainBpe("abc", { signal: AbortSignal.abort(new Error("stop")) })).rejects.toThrow("stop");
});

test.each(["byte", "character"])("at %s level, private text is encoded but not learned", async (level) => {
  const text = "to zq@xw.example or 98765 to zq@xw.example or 98765";
  const tokenizer = await trainBpe(text, { level });
  expect(tokenizer.merges().join()).not.toMatch(/[zqx@\d]/);
  expect(tokenizer.decode(tokenizer.encode(text))).toBe(text);
  expect((await trainBpe(text, { level, redact: false })).merges().join()).toMatch(/z/);
});
