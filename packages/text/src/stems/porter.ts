// M. F. Porter, "An algorithm for suffix stripping", Program 14(3), 1980. The steps have the paper's numbers.

interface Rule {
  readonly suffix: string;
  readonly replacement: string;
}

/** The rules of one step, under the `endingOf` their suffixes and with longer suffixes first. */
type Rules = readonly (readonly Rule[] | undefined)[];

/** A number below 1,024 for the last two letters. Most words find no rule under theirs. */
const endingOf = (word: string) =>
  word.length < 2
    ? 0
    : ((word.charCodeAt(word.length - 2) & 31) << 5) | (word.charCodeAt(word.length - 1) & 31);

/** Reads rules written as `suffix>replacement`. */
function rules(list: string): Rules {
  const byEnding = new Array<Rule[] | undefined>(1024).fill(undefined);
  const all = list.split(/\s+/).map((rule) => rule.split(">"));
  for (const [suffix, replacement = ""] of all.sort(([a], [b]) => b.length - a.length))
    (byEnding[endingOf(suffix)] ??= []).push({ suffix, replacement });
  return byEnding;
}

const STEP_2 = `ational>ate tional>tion enci>ence anci>ance izer>ize alli>al entli>ent eli>e ousli>ous
  ization>ize ation>ate ator>ate alism>al iveness>ive fulness>ful ousness>ous aliti>al iviti>ive biliti>ble`;
const STEP_3 = "icate>ic ative alize>al iciti>ic ical>ic ful ness";
const STEP_4 = "al ance ence er ic able ible ant ement ment ent ion ou ism ate iti ous ive ize";

/**
 * A stemmer of lower-case English words. `paper` is the algorithm as published. `revised` is Porter's
 * later code, which has two other rules in step 2 and leaves words of one or two letters alone.
 */
export function porterStemmer(variant: "paper" | "revised"): (word: string) => string {
  const step2 = rules(`${STEP_2} ${variant === "paper" ? "abli>able" : "bli>ble logi>log"}`);
  const step3 = rules(STEP_3);
  const step4 = rules(STEP_4);
  return (word) => {
    if (variant === "revised" && word.length <= 2) return word;
    word = step1c(step1b(step1a(word)));
    return step5(replaceSuffix(replaceSuffix(replaceSuffix(word, step2, 0), step3, 0), step4, 1));
  };
}

const isVowelLetter = (code: number) =>
  code === 0x61 || code === 0x65 || code === 0x69 || code === 0x6f || code === 0x75;
const Y = 0x79;

/** A, e, i, o and u are vowels, and so is y after a consonant. */
function isVowel(word: string, at: number): boolean {
  if (word.charCodeAt(at) !== Y) return isVowelLetter(word.charCodeAt(at));
  let first = at;
  while (first > 0 && word.charCodeAt(first - 1) === Y) first--;
  const firstIsVowel = first > 0 && !isVowelLetter(word.charCodeAt(first - 1));
  return firstIsVowel === ((at - first) % 2 === 0);
}

/** m, for a stem of `length` letters and the form [C](VC)ᵐ[V]. No rule tells apart values above 2. */
function measure(word: string, length: number): number {
  let m = 0;
  let afterVowel = false;
  for (let at = 0; at < length && m < 2; at++) {
    const code = word.charCodeAt(at);
    const vowel: boolean = code === Y ? at > 0 && !afterVowel : isVowelLetter(code);
    if (afterVowel && !vowel) m++;
    afterVowel = vowel;
  }
  return m;
}

/** The paper's *v*. */
function hasVowel(word: string, length: number): boolean {
  for (let at = 0; at < length; at++) if (isVowel(word, at)) return true;
  return false;
}

/** The paper's *o: consonant, vowel, consonant, and the last is not w, x or y. */
const endsShort = (word: string, length: number) =>
  length >= 3 &&
  !isVowel(word, length - 3) &&
  isVowel(word, length - 2) &&
  !isVowel(word, length - 1) &&
  !"wxy".includes(word[length - 1]);

/** `endsWith`, in a form that the compiler inlines. */
function ends(word: string, suffix: string): boolean {
  const start = word.length - suffix.length;
  if (start < 0) return false;
  for (let at = suffix.length - 1; at >= 0; at--)
    if (word.charCodeAt(start + at) !== suffix.charCodeAt(at)) return false;
  return true;
}

/** Plurals. */
function step1a(word: string): string {
  if (!ends(word, "s") || ends(word, "ss")) return word;
  return word.slice(0, ends(word, "sses") || ends(word, "ies") ? -2 : -1);
}

/** -ed and -ing, and the repairs that their removal needs. */
function step1b(word: string): string {
  if (ends(word, "eed")) return measure(word, word.length - 3) > 0 ? word.slice(0, -1) : word;
  const length = word.length - (ends(word, "ed") ? 2 : ends(word, "ing") ? 3 : 0);
  if (length === word.length || !hasVowel(word, length)) return word;
  const stem = word.slice(0, length);
  if (ends(stem, "at") || ends(stem, "bl") || ends(stem, "iz")) return `${stem}e`;
  const last = stem[length - 1];
  if (length >= 2 && last === stem[length - 2] && !isVowel(stem, length - 1))
    return "lsz".includes(last) ? stem : stem.slice(0, -1);
  return measure(stem, length) === 1 && endsShort(stem, length) ? `${stem}e` : stem;
}

const step1c = (word: string) =>
  ends(word, "y") && hasVowel(word, word.length - 1) ? `${word.slice(0, -1)}i` : word;

/** Steps 2 to 4. Only the longest suffix is tried, and it goes if the stem's measure is above `floor`. */
function replaceSuffix(word: string, step: Rules, floor: number): string {
  const candidates = step[endingOf(word)];
  if (!candidates) return word;
  for (const { suffix, replacement } of candidates) {
    if (!ends(word, suffix)) continue;
    const length = word.length - suffix.length;
    const allowed = suffix !== "ion" || ends(word, "sion") || ends(word, "tion");
    return allowed && measure(word, length) > floor ? word.slice(0, length) + replacement : word;
  }
  return word;
}

/** A final -e, and a final -ll. */
function step5(word: string): string {
  if (ends(word, "e")) {
    const m = measure(word, word.length - 1);
    if (m > 1 || (m === 1 && !endsShort(word, word.length - 1))) word = word.slice(0, -1);
  }
  return ends(word, "ll") && measure(word, word.length) > 1 ? word.slice(0, -1) : word;
}
