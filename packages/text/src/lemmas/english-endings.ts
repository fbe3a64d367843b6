/** The stems that a word could have, the likeliest first. A list of known words may choose another. */
export type Stems = (word: string) => string[];

/** A stem of one syllable that ends in one vowel and one consonant. Had it no e, the consonant would double. */
const SHORT_SYLLABLE = /^(?:[^aeiou]*|[^aeiou]*qu)[aeiouy][^aeiouwxy]$/;

/** Endings that English rarely leaves without a silent e. */
const NEEDS_E =
  /(?:[cuv]|[^z]z|[^s]s|[bcdfgkptz]l|[adelru]g|[^aeiou]ig|(?:ch|r)ang|[^aeo]at|[^aeiou](?:[aiou][dk]|[aiu]r|i[bn]|u[mt]|ot|il|ul)|quir|uid|[bct]r|ssl)$/;

/** Undoes the spelling changes before -ed, -ing, -er and -est. */
function stemsBefore(stem: string): string[] {
  if (!/[aeiouy]/.test(stem)) return [];
  if (/([bdgkmnprtv])\1$/.test(stem) && stem.length > 3) return [stem.slice(0, -1), stem];
  if (/[aeiouy][^aeiouy]+[eo]ll$/.test(stem) && !/(?:sp|sw|sm|dw|sh|s|t|r)[eo]ll$/.test(stem))
    return [stem.slice(0, -1), stem];
  const silentE = SHORT_SYLLABLE.test(stem) || NEEDS_E.test(stem);
  const stems = silentE ? [`${stem}e`, stem] : [stem, `${stem}e`];
  // "hoping" is never a form of "hop".
  if (SHORT_SYLLABLE.test(stem) && !stem.endsWith("s")) stems.pop();
  return /(?:ck|ll|ss|zz)$/.test(stem) ? [...stems, stem.slice(0, -1)] : stems;
}

/** As `stemsBefore`, for a suffix that starts with e. */
function stemsBeforeE(stem: string): string[] {
  if (stem.length < 2) return [];
  if (stem.endsWith("i")) return stem.length > 2 ? [`${stem.slice(0, -1)}y`, stem] : [`${stem}e`];
  return stem.endsWith("e") ? [`${stem}e`] : stemsBefore(stem);
}

export const stemsOfS: Stems = (word) => {
  if (word.length < 3 || !word.endsWith("s") || /(?:ss|['.].*s)$/.test(word)) return [];
  const [lessS, lessEs] = [word.slice(0, -1), word.slice(0, -2)];
  if (/(?:[iu]|^[^aeiouy]+)s$/.test(word)) return [word, lessS];
  if (word.endsWith("ies") && word.length > 4) return [`${word.slice(0, -3)}y`, lessS];
  if (/(?:ss|x|zz|tz|[cs]h|[^aeiou]o)es$/.test(word)) return [lessEs, lessS, word.slice(0, -3)];
  return word.endsWith("ses") ? [lessS, lessEs] : [lessS];
};

export const nounStems: Stems = (word) =>
  /[^aeiou]{2}men$|(?:wo|e)men$/.test(word) ? [`${word.slice(0, -2)}an`] : stemsOfS(word);

export const verbStems: Stems = (word) => {
  if (word.endsWith("ed")) return stemsBeforeE(word.slice(0, -2));
  if (/^.ying$/.test(word)) return [`${word[0]}ie`];
  return word.endsWith("ing") ? stemsBefore(word.slice(0, -3)) : stemsOfS(word);
};

/** Many adjectives just end in -er, so only a clear sign or a known stem removes it. */
export const adjectiveStems: Stems = (word) => {
  const stem = /^(.+)(?:er|est)$/.exec(word)?.[1];
  if (stem === undefined) return [];
  return /(?:i|([bdgmt])\1)$/.test(stem) ? stemsBeforeE(stem) : [word, ...stemsBeforeE(stem)];
};
