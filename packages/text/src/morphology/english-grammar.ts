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
import { AFFIXES, SPELLING } from "./english-rules";

const ENTRIES_PER_LINE = 12;

/** Lines of entries that share their continuation. */
function entries(list: string | readonly string[], next: string): string {
  const words = typeof list === "string" ? wordsIn(list) : list;
  let lines = "";
  for (let first = 0; first < words.length; first += ENTRIES_PER_LINE)
    lines += `  ${words.slice(first, first + ENTRIES_PER_LINE).join(" ")} -> ${next}\n`;
  return lines;
}

/** Entries for each irregular form: `tags` names the columns of the table. */
const irregularForms = (table: string, tags: readonly string[]) =>
  rowsIn(table).flatMap(({ base, forms }) =>
    tags.flatMap((tag, column) => (forms[column] ?? forms[0]).map((form) => `${base}${tag}:${form}`)),
  );

const basesOf = (table: string) => rowsIn(table).map(({ base }) => base);

function irregularStem(verb: string): string {
  if (wordsIn(verbs.STRESSED_IRREGULAR_VERBS).includes(verb)) return `${verb}:${verb}<stress>`;
  return verb.endsWith("o") ? `${verb}:${verb}<es>` : verb;
}

function stems(): string {
  const plurals = irregularForms(IRREGULAR_NOUNS, ["+N+pl"]);
  const sibilantPlurals = plurals.filter((entry) => entry.endsWith("s"));
  const lexicons: Record<string, [list: string | string[], next: string][]> = {
    Nouns: [
      [nouns.NOUNS + verbs.NOUN_VERBS, "Noun"],
      [nouns.FUL_NOUNS + nouns.Y_NOUNS + nouns.AL_NOUNS, "Noun"],
      [[...wordsIn(nouns.MASS_NOUNS), ...basesOf(IRREGULAR_NOUNS)], "MassNoun"],
      [plurals.filter((entry) => !entry.endsWith("s")), "IrregularPlural"],
      [sibilantPlurals.flatMap((entry) => [entry, `${entry.replace(":", "+poss:")}'`]), "#"],
      [nouns.ISH_NOUNS, "Noun Ish"],
      [nouns.OUS_NOUNS, "Noun Ous"],
      [nouns.SHIP_NOUNS, "Noun Ship"],
      [nouns.HOOD_NOUNS, "Noun Hood"],
    ],
    Verbs: [
      [verbs.VERBS + verbs.NOUN_VERBS, "Verb"],
      [verbs.STRESSED_VERBS, "StressedVerb"],
      [verbs.MENT_VERBS, "Verb Ment"],
      [verbs.ATION_VERBS, "Verb Ation"],
      [verbs.ION_VERBS, "Ion"],
      [basesOf(IRREGULAR_VERBS).map(irregularStem), "PresentVerb"],
      [irregularForms(IRREGULAR_VERBS, ["+V+past", "+V+pastpart"]), "#"],
    ],
    // Adjectives made from nouns and verbs are here too, so that un- reaches them.
    Adjectives: [
      [adjectives.SHORT_ADJECTIVES, "ShortAdjective"],
      [adjectives.ADJECTIVES_WITHOUT_LY, "AdjectiveWithoutLy Degree"],
      [adjectives.LONG_ADJECTIVES, "Adjective"],
      [adjectives.ITY_ADJECTIVES, "Adjective Ity"],
      [adjectives.IZE_ADJECTIVES, "Adjective Ize"],
      [adjectives.EN_ADJECTIVES, "En"],
      [[...basesOf(IRREGULAR_ADJECTIVES), ...wordsIn(adjectives.PLAIN_ADJECTIVES)], "AdjectiveWithoutLy"],
      [["bad"], "Adjective"],
      [nouns.FUL_NOUNS, "Ful"],
      [nouns.Y_NOUNS, "Y"],
      [nouns.AL_NOUNS, "Al"],
      [verbs.IVE_VERBS, "Ive"],
    ],
    UnVerbs: [
      [verbs.UN_VERBS, "Verb"],
      [verbs.VERBS + verbs.NOUN_VERBS + verbs.MENT_VERBS + verbs.ATION_VERBS, "Participle"],
      [irregularForms(IRREGULAR_VERBS, ["", "+V+pastpart"]).filter((entry) => entry.includes("+")), "#"],
      [basesOf(IRREGULAR_VERBS).map(irregularStem), "Able"],
    ],
    DisNouns: [[nouns.DIS_NOUNS, "Noun Verb Ful"]],
    DisVerbs: [
      [verbs.DIS_VERBS, "Verb"],
      [["agree", "engage", "place"], "Ment"],
    ],
    MisVerbs: [[verbs.MIS_VERBS, "Verb"]],
    OtherWords: [
      [irregularForms(IRREGULAR_ADJECTIVES, ["+Adj+comp", "+Adj+sup"]), "#"],
      ...Object.entries({ Adv: adjectives.ADVERBS, ...adjectives.FUNCTION_WORDS }).map(
        ([tag, list]): [string[], string] => [wordsIn(list).map((word) => `${word}+${tag}:${word}`), "#"],
      ),
    ],
  };
  return Object.entries(lexicons)
    .map(([name, groups]) => `\nlexicon ${name}\n${groups.map((group) => entries(...group)).join("")}`)
    .join("");
}

/** The text of the built-in English grammar. */
export const englishGrammar = () => `// English inflection and derivation.\n${AFFIXES}${stems()}${SPELLING}`;
