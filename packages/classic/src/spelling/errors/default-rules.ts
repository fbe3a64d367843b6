import { EDGE, type Rule } from "./rule";

/** −ln of the probability of each sort of slip, where a misspelt word gives the chance for it. */
const COSTS = {
  accent: 2,
  undoubled: 2,
  doubled: 3.5,
  apostrophe: 2,
  vowel: 4.5,
  vowelDropped: 3.5,
  vowelAdded: 6.5,
  vowelSound: 5,
  consonantSound: 4,
  ending: 3.5,
  silent: 3,
  unstressed: 2,
  voicing: 6,
  neighbour: 7,
};

const VOWELS = ["aeiouy", "аеёиоуыэюяіїє", "αεηιουω"];

/** Rows of keys. Each row lies half a key to the right of the one above. */
const KEYBOARDS = [
  ["qwertyuiop", "asdfghjkl", "zxcvbnm"],
  ["йцукенгшщзхъ", "фывапролджэ", "ячсмитьбю"],
  [";ςερτυθιοπ", "ασδφγηξκλ", "ζχψωβνμ"],
];

/** Each group lists ways to write one sound, and any of them may be typed for another. `_` is the word's edge. */
const ALIKE = {
  vowelSound:
    "a ai ay ei ey, e ee ea ie ei, i y ie igh, o oa ow ou, u oo ou ew ue, o au aw or, er ur ir ear or ar, er re, " +
    "ia a, io o, ua a, ι ει οι, ε αι",
  consonantSound:
    "c k ck, c ch, k ch, c s, s ss sc, c ss sc, s z, f ph, f gh, g j, g dg, j dg, ch tch, sh ch, sh ti ci si ssi, " +
    "x ks cs, x xc, x cc, qu kw, q c, q cq, w wh, тс тьс ц, сч щ, σ ς",
  ending:
    "le_ el_ al_ il_, y_ ey_ ie_, ys_ ies_, yed_ ied_, ed_ d_ t_, s_ es_, ly_ ally_ ely_ ley_, us_ ous_, " +
    "er_ or_ ar_ re_ ure_, ant ent, anc enc, abl ibl, ary ery ory ry, ing eing, _ e_",
  unstressed:
    "ie ei, ate ite, ativ itiv, ian ion, ious ous eous uous, cede ceed, tial cial, ful full, _de _di, _en _in, _per _pre _pur",
  silent: "kn n, gn n, wr r, mb m, mn m, ps s, rh r, gh h, ght t, gu g, стн сн, ь_ _",
  voicing: "b p, d t, g k, g c, f v, m n, th f, б п, д т, г к, в ф, з с, ж ш",
};

const baseOf = (letter: string) => String.fromCodePoint(letter.normalize("NFD").codePointAt(0) ?? 0);

/** General habits of people who spell by ear or miss a key, for the words of an alphabet. */
export function defaultRules(alphabet: ReadonlySet<string>): Rule[] {
  const rules: Rule[] = [];
  const isWritten = (piece: string) => [...piece].every((letter) => letter === EDGE || alphabet.has(letter));
  const confuse = (pieces: readonly string[], cost: number) => {
    for (const intended of pieces.filter(isWritten))
      for (const typed of pieces) if (typed !== intended) rules.push([intended, typed, cost]);
  };

  const byBase = new Map<string, Set<string>>();
  for (const letter of alphabet) {
    rules.push([letter + letter, letter, COSTS.undoubled], [letter, letter + letter, COSTS.doubled]);
    if (/\p{M}/u.test(letter)) rules.push([letter, "", COSTS.vowelDropped]);
    const base = baseOf(letter);
    // A Hangul syllable decomposes too, but not into a letter and its accents.
    if (/^.\p{M}+$/u.test(letter.normalize("NFD")))
      byBase.set(base, (byBase.get(base) ?? new Set([base])).add(letter));
  }
  for (const letters of byBase.values()) confuse([...letters], COSTS.accent);
  rules.push(["'", "", COSTS.apostrophe]);

  for (const vowels of VOWELS.map((letters) => [...letters].filter(isWritten))) {
    confuse(vowels, COSTS.vowel);
    for (const vowel of vowels) rules.push([vowel, "", COSTS.vowelDropped], ["", vowel, COSTS.vowelAdded]);
  }
  for (const kind of Object.keys(ALIKE) as (keyof typeof ALIKE)[]) {
    for (const group of ALIKE[kind].split(", "))
      confuse(
        group.split(" ").map((piece) => piece.replace("_", EDGE)),
        COSTS[kind],
      );
  }
  for (const rows of KEYBOARDS) {
    rows.forEach((row, height) => {
      const below = rows.at(height + 1) ?? "";
      [...row].forEach((key, place) => {
        for (const other of row.charAt(place + 1) + below.charAt(place - 1) + below.charAt(place))
          confuse([key, other], COSTS.neighbour);
      });
    });
  }
  return rules;
}
