/** What a character does in a token. The first three continue a word. */
export const LETTER = 1;
export const DIGIT = 2;
/** Belongs to the character before it: an accent, a skin tone, a joiner. */
export const MARK = 3;
export const SPACE = 4;
/** Separates words, but is not white space to other tools: control codes, the zero-width space. */
export const INVISIBLE = 5;
/** A token of its own: punctuation and symbols. */
export const SINGLE = 6;
/** Half of a flag emoji. */
export const REGIONAL = 7;
/** A letter of a script that puts no spaces between words. */
export const UNSPACED = 8;

const RULES: readonly (readonly [RegExp, number])[] = [
  [/\p{White_Space}/u, SPACE],
  [/[\p{Cc}\u200b\ufeff\p{Bidi_Control}]/u, INVISIBLE],
  // The ranges are the later parts of a decomposed Korean syllable, and half-width voicing marks.
  [/[\p{M}\p{Cf}\p{Emoji_Modifier}\u1160-\u11ff\uff9e-\uff9f]/u, MARK],
  [/\p{Nd}/u, DIGIT],
  [
    /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\u30fc\uff70\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u,
    UNSPACED,
  ],
  [/[\p{L}\p{N}\p{Pc}]/u, LETTER],
  [/\p{Regional_Indicator}/u, REGIONAL],
];

// Filled as characters are met, from the runtime's own Unicode data.
const classes = new Uint8Array(0x200000);

function classify(codePoint: number): number {
  const character = String.fromCodePoint(Math.min(codePoint, 0x10ffff));
  return (classes[codePoint] = RULES.find(([pattern]) => pattern.test(character))?.[1] ?? SINGLE);
}

/** The class of each ASCII byte, and 0 for the others. */
export const ASCII_CLASSES = Uint8Array.from({ length: 256 }, (_, byte) =>
  byte < 0x80 ? classify(byte) : 0,
);

/** The number of bytes in the UTF-8 character that starts with `byte`. */
export function widthOf(byte: number): number {
  return byte < 0xc0 ? 1 : byte < 0xe0 ? 2 : byte < 0xf0 ? 3 : 4;
}

export function codePointAt(bytes: Uint8Array, at: number): number {
  const first = bytes[at];
  if (first < 0xc0) return first;
  const second = bytes[at + 1] & 0x3f;
  if (first < 0xe0) return ((first & 0x1f) << 6) | second;
  const third = bytes[at + 2] & 0x3f;
  if (first < 0xf0) return ((first & 0x0f) << 12) | (second << 6) | third;
  return ((first & 0x07) << 18) | (second << 12) | (third << 6) | (bytes[at + 3] & 0x3f);
}

export function classAt(bytes: Uint8Array, at: number): number {
  const codePoint = codePointAt(bytes, at);
  return classes[codePoint] || classify(codePoint);
}
