import fc from "fast-check";

const PIECES = [
  ...[
    "a",
    "b",
    "ab",
    "low",
    " the",
    " Extraordinarily",
    " abcdefgh",
    "Z",
    "@",
    "[",
    "`",
    "{",
    "_",
    "1",
    "2024",
    "#",
    "!?",
  ],
  ...[" ", " ", "  ", "\n", "\r\n", "\t", "\0", "\u0085", "\u00a0", "\u2028", "\ufeff"],
  ...["'", "'s", "'S", "'ſ", "'re", "'Ve", "'ll", "'l", "'d"],
  ...["é", "e\u0301", "ñ", "€", "½", "Ⅷ", "٣", "ж", "日本", "🚲", "𠮷", "\u200d", "Ġ"],
  ...["<s>", "</s>", "<mask>", "</w>", "<unk>", "constructor", "__proto__"],
];

/** Texts that are dense in what splitting and merging can get wrong. */
export const awkwardText = fc
  .array(fc.constantFrom(...PIECES), { maxLength: 40, size: "max" })
  .map((pieces) => pieces.join(""));

export const awkwardTexts = (count: number, seed: number) => fc.sample(awkwardText, { numRuns: count, seed });
