import { DataError } from "@woodchuck/core";
import { expect, test } from "vitest";
import { Eliza } from "./eliza";

test.each([
  ["I need my sister's car.", "How do you get on with your sister?"],
  ["I remember you gave me your coat.", "You remember I gave you my coat. What brings that back today?"],
  ["I think I’m afraid of you!", "What leads you to think you are afraid of me?"],
  ["i think I'll say that you're wrong", "What leads you to think you'll say that I am wrong?"],
  ["Hello. I want Dr. Okoro's advice. Really.", "You want Dr. Okoro's advice. What would that change?"],
  ["I want $1 and $& for constructor", "You want $1 and $& for constructor. What would that change?"],
  ["I want a mémoire from Meïr and Myß", "You want a mémoire from Meïr and Myß. What would that change?"],
  ["I want meé and éme", "You want meé and éme. What would that change?"],
  ["Noël", "I am listening."],
])("%s", (message, expected) => {
  expect(new Eliza().reply(message)).toEqual({ text: expected, done: false });
});

test("replies take turns, a memory fills a lull, and a goodbye ends it", () => {
  const eliza = new Eliza();
  expect(["my dad", "my dad", "hm", "hm", "hm"].map((message) => eliza.reply(message).text)).toEqual([
    "How do you get on with your dad?",
    "What would you like your dad to understand?",
    "A while ago you spoke of your dad. Shall we go back to that?",
    "A while ago you spoke of your dad. Shall we go back to that?",
    "I am listening.",
  ]);
  expect(eliza.reply("I said bye").done).toBe(false);
  expect(eliza.reply("Bye!").done).toBe(true);
});

test("a user's script has Unicode word boundaries, however accents are written", () => {
  const script = String.raw`
    reflect: мой -> твой
    reflect: твой -> мой
    rule: \bcaf\b
    reply: wrong
    rule: \bcafé\b.* in (?<city>\w+)
    reply: Why $<city>?
    rule 2: \bгде (.+)
    reply: $1?
    fallback: ...`;
  const eliza = new Eliza(script);
  for (const form of ["NFC", "NFD"])
    expect(eliza.reply("Zoë's café isn't in Kraków.".normalize(form)).text).toBe("Why Kraków?");
  expect(eliza.reply("Café in Łódź. Где мой домой и твой?").text).toBe("твой домой и мой?");
  expect(eliza.reply("нигде нет").text).toBe("...");
});

test.each([
  ["fallback: a\nrule: (", /line 2: the pattern "\(" is not valid/],
  ["rule: a\nreply: $1", /line 2: .* no group \$1/],
  ["reply: a", /line 1: .* needs a "rule:"/],
  ["reflect: a", /line 1: write a reflection/],
  ["constructor: a", /line 1: expected greeting/],
  ["rule: a\nfallback: b", /has no reply/],
  ["", /add a "fallback:"/],
])("the script %j is refused", (script, message) => {
  expect(() => new Eliza(script)).toThrow(message);
  expect(() => new Eliza(script)).toThrow(DataError);
});

test.each(["a", "é", ".", " ", "you ", "i am "])("a megabyte of %j gets a reply", (unit) => {
  expect(new Eliza().reply(`I want x${unit.repeat(2 ** 20 / unit.length)}`).text).toMatch(/^You want x/);
});
