import { extract } from "@woodchuck/text";

/** What the rules say of the gap before an atom. Training can overrule `CUT` and `JOIN`. */
export const CUT = 0;
export const JOIN = 1;
export const ALWAYS_JOIN = 2;

/** The least piece of a word: a run of letters, a run of digits, or any other character with its marks. */
export interface Atom {
  readonly text: string;
  readonly start: number;
  readonly kind: "letters" | "digits" | "symbol";
  rule: number;
}

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const ASCII_ATOM = /([A-Za-z]+)|(\d+)|[^]/y;
const NOT_ASCII = /[^\0-\x7f]/;
const MAY_HOLD_ADDRESS = /@|:\/\/|[A-Za-z\d]\.[A-Za-z]{2}|www\./;
const ENGLISH_CLITIC = /^(?:s|re|ve|ll|d|m)$/i;

let anyAtom: RegExp | undefined;
let unspaced: RegExp | undefined;

// A script that is written without spaces has an atom for each character.
const anyAtomPattern = () =>
  (anyAtom ??= new RegExp(
    String.raw`((?:[^\P{L}${UNSPACED}][\p{M}\u00ad\u200c\u200d]{0,30}){1,1000})|(\p{Nd}{1,1000})|\p{RI}{2}|[^](?:[\p{M}\p{EMod}\u{e0020}-\u{e007f}]|\u200d[^]?){0,30}`,
    "uy",
  ));

export const isUnspaced = (character: string) =>
  character >= "\u0e00" &&
  (unspaced ??= new RegExp(`^[${UNSPACED}\u3001-\u303f\uff01-\uff20]`, "u")).test(character);

const isApostrophe = (atom?: Atom) => atom?.text === "'" || atom?.text === "’";
const inWord = (atom?: Atom) => atom !== undefined && atom.kind !== "symbol";

/** The atoms of a run of text that has no white space. */
export function atomsOf(run: string): Atom[] {
  const pattern = NOT_ASCII.test(run) ? anyAtomPattern() : ASCII_ATOM;
  const atoms: Atom[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(run); match; match = pattern.exec(run)) {
    const kind = match[1] ? "letters" : match[2] ? "digits" : "symbol";
    atoms.push({ text: match[0], start: match.index, kind, rule: CUT });
    if (kind === "letters" && match[0].length === 1) cutNegation(atoms);
  }
  for (let at = 1; at < atoms.length; at++) atoms[at].rule = joins(atoms, at) ? JOIN : CUT;
  if (MAY_HOLD_ADDRESS.test(run)) joinAddresses(run, atoms);
  return atoms;
}

/** Treebanks cut `don't` inside its letters, so the `n` becomes an atom. */
function cutNegation(atoms: Atom[]): void {
  if (!/t/i.test(atoms[atoms.length - 1].text) || !isApostrophe(atoms.at(-2))) return;
  const verb = atoms.at(-3);
  if (!verb || !/.n$/i.test(verb.text)) return;
  const n = { ...verb, text: verb.text.slice(-1), start: verb.start + verb.text.length - 1 };
  atoms.splice(-3, 1, { ...verb, text: verb.text.slice(0, -1) }, n);
}

/** The rules for text of which nothing has been learned. */
function joins(atoms: readonly Atom[], at: number): boolean {
  const [before, left, right, after] = [atoms[at - 2], atoms[at - 1], atoms[at], atoms.at(at + 1)];
  if (inWord(left) && inWord(right)) return !(/^n$/i.test(right.text) && left.kind === "letters");
  if (isApostrophe(right))
    return inWord(left) && after?.kind === "letters" && !ENGLISH_CLITIC.test(after.text);
  if (isApostrophe(left)) return inWord(before) && right.kind === "letters";
  if (left.text === "@" || left.text === "#") return !inWord(before) && right.kind === "letters";
  if (left.text === right.text) return ".-!?*=_".includes(left.text);
  // What is left to join is a mark inside a word: 1,024.5 or U.S. or snake_case.
  const [first, mark, last] = inWord(left) ? [left, right, after] : [before, left, right];
  if (!inWord(first)) return false;
  if (mark.text === "_") return inWord(last);
  if (first.kind === "digits") return last?.kind === "digits" && ".,:/".includes(mark.text);
  const isInitial = (atom?: Atom) => atom?.kind === "letters" && atom.text.length === 1;
  return (
    mark.text === "." && isInitial(first) && (isInitial(last) || (!inWord(last) && before?.text === "."))
  );
}

function joinAddresses(run: string, atoms: readonly Atom[]): void {
  let at = 0;
  for (const { start, end } of extract(run, ["url", "email"]))
    for (; at < atoms.length && atoms[at].start < end; at++)
      if (atoms[at].start > start) atoms[at].rule = ALWAYS_JOIN;
}
