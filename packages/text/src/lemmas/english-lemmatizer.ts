import * as adjectives from "../english/adjectives";
import {
  IRREGULAR_ADJECTIVES,
  IRREGULAR_NOUNS,
  IRREGULAR_VERBS,
  rowsIn,
  wordsIn,
} from "../english/irregular";
import * as nouns from "../english/nouns";
import * as verbs from "../english/verbs";
import { adjectiveStems, nounStems, type Stems, verbStems } from "./english-endings";
import type { Lemmatizer } from "./lemmatizer";

// Rows of a lemma and its forms. Clitics are as Treebank tokenizers cut them.
const AUXILIARIES = `be am/is/are/was/were/been/being/'s/'m/'re/ai, have has/had/having/'ve, do does,
  will 'll/wo, would 'd, can ca, shall sha`;
const FUNCTION_FORMS = `I i/me, he him, we us, they them, who whom, a an, this these, that those, not n't/nt`;
const ADVERB_DEGREES = `well better/best, badly worse/worst`;
/** Plurals that dictionaries list as words of their own. */
const PLURAL_HEADWORDS = `belongings binoculars earnings goggles headquarters jeans outskirts pajamas pants people
  pliers scissors surroundings thanks trousers tweezers`;
const PREFIX = /^(?:re|un|mis|out|over|under|pre|fore)-?/;

/** No English word is this long, and the patterns need not read such a string. */
const MAX_WORD_LENGTH = 64;

interface WordClass {
  readonly known: ReadonlySet<string>;
  readonly irregular: ReadonlyMap<string, string>;
  readonly stems: Stems;
}

function wordClass(lists: readonly string[], tables: readonly string[], stems: Stems): WordClass {
  const rows = tables.flatMap(rowsIn);
  return {
    known: new Set([...lists.flatMap(wordsIn), ...rows.map(({ base }) => base)]),
    irregular: new Map(rows.flatMap(({ base, forms }) => forms.flat().map((form) => [form, base] as const))),
    stems,
  };
}

function buildClasses() {
  const { ADVERBS, FUNCTION_WORDS, ...adjectiveLists } = adjectives;
  const gradable = Object.values(adjectiveLists);
  const headwords = wordsIn(PLURAL_HEADWORDS).map((word) => `${word} ${word}`);
  return {
    noun: wordClass([...Object.values(nouns), verbs.NOUN_VERBS], [IRREGULAR_NOUNS, ...headwords], nounStems),
    verb: wordClass([...Object.values(verbs), nouns.FUL_NOUNS], [IRREGULAR_VERBS, AUXILIARIES], verbStems),
    adjective: wordClass(gradable, [IRREGULAR_ADJECTIVES], adjectiveStems),
    adverb: wordClass(
      [ADVERBS, ...gradable],
      [IRREGULAR_ADJECTIVES, ADVERB_DEGREES, "not n't"],
      adjectiveStems,
    ),
    other: wordClass([ADVERBS, ...Object.values(FUNCTION_WORDS)], [FUNCTION_FORMS], () => []),
  };
}

let classes: ReturnType<typeof buildClasses> | undefined;

/** The lemma that the word lists vouch for, if any. */
function knownLemma(word: string, { known, irregular, stems }: WordClass): string | undefined {
  return irregular.get(word) ?? (known.has(word) ? word : stems(word).find((stem) => known.has(stem)));
}

const lemmaIn = (word: string, wordClass: WordClass) =>
  knownLemma(word, wordClass) ?? wordClass.stems(word)[0] ?? word;

/** "rewrote" is a prefix and an irregular form. */
function prefixedLemma(word: string, { irregular }: WordClass): string | undefined {
  const prefix = PREFIX.exec(word)?.[0];
  const base = prefix && irregular.get(word.slice(prefix.length));
  return base && base.length > 2 ? prefix + base : undefined;
}

function verbLemma(word: string, verb: WordClass): string {
  return knownLemma(word, verb) ?? prefixedLemma(word, verb) ?? lemmaIn(word, verb);
}

function untaggedLemma(original: string, word: string): string {
  const { noun, verb, adjective, other } = (classes ??= buildClasses());
  if (word === "'s" || (word === "us" && original === "US")) return original;
  const listed =
    knownLemma(word, other) ??
    (noun.known.has(word) || adjective.known.has(word) ? word : undefined) ??
    knownLemma(word, noun) ??
    knownLemma(word, verb) ??
    knownLemma(word, adjective);
  if (listed !== undefined) return listed;
  // An unlisted word with a capital is most often a name.
  if (original.toLowerCase() !== original) return original;
  return word.endsWith("s") ? lemmaIn(word, noun) : verbLemma(word, verb);
}

/** English lemmas from rules and word lists. Tags are those of Universal Dependencies. */
export const englishLemmatizer: Lemmatizer = {
  lemmatize(original, tag) {
    if (original.length > MAX_WORD_LENGTH) return original;
    const { noun, verb, adjective, adverb, other } = (classes ??= buildClasses());
    const lower = original.toLowerCase();
    const word = lower.includes("’") ? lower.replaceAll("’", "'") : lower;
    switch (tag) {
      case "NOUN":
        return lemmaIn(word, noun);
      case "VERB":
      case "AUX":
        return verbLemma(word, verb);
      case "ADJ":
        // Adjectives from names, such as "French", keep their capital.
        return (
          knownLemma(word, adjective) ??
          (/^\p{Lu}.*(?:an|ese|sh|ch|i)$/u.test(original) ? original : lemmaIn(word, adjective))
        );
      case "ADV":
        return lemmaIn(word, adverb);
      case "PART":
        return word === "'" ? "'s" : lemmaIn(word, other);
      case "PRON":
      case "DET":
      case "ADP":
      case "CCONJ":
      case "SCONJ":
      case "INTJ":
      case "NUM":
        return lemmaIn(word, other);
      case "PROPN":
      case "PUNCT":
      case "SYM":
      case "X":
        return original;
      default:
        return untaggedLemma(original, word);
    }
  },
};
