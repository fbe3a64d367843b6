import { ALWAYS_JOIN, type Atom, CUT } from "./atoms";

export const FEATURES_PER_GAP = 19;
export const WEIGHT_BITS = 18;

/** How much evidence it takes to overrule the rules. */
const PRIOR = 6;

const mix = (hash: number, value: number) => Math.imul(hash ^ (hash >>> 15) ^ value, 0x9e3779b1);

function hashOf(text: string): number {
  let hash = 1;
  for (let at = 0; at < text.length; at++) hash = mix(hash, text.charCodeAt(at));
  return hash;
}

function shapeOf({ text, kind }: Atom, lower: string): number {
  if (kind === "digits") return 8 + Math.min(text.length, 5);
  if (kind === "symbol")
    return text >= "\u3040" && text < "\ua000" ? 16 + (text.charCodeAt(0) >> 13) : hashOf(lower);
  const capitals = text === lower ? 0 : text.length > 1 && text[1] !== lower[1] ? 2 : 1;
  return 32 + 4 * capitals + Math.min(text.length - 1, 3);
}

/**
 * The features of the gap before each atom but the first, as indices of weights: the shapes and hashed spellings of
 * the atoms around it. `isLast` says that the run ends its sentence, where a period is rarely an abbreviation's.
 */
export function gapFeatures(atoms: readonly Atom[], isLast: boolean, features: Int32Array, next = 0): void {
  const shapes = [0, 0];
  const words = [0, 0];
  const marks = [0, 0];
  for (const atom of atoms) {
    const lower = atom.text === "’" ? "'" : atom.text.toLowerCase();
    const shape = shapeOf(atom, lower);
    shapes.push(shape);
    marks.push(atom.kind === "symbol" ? shape : atom.kind === "digits" ? 3 : 4);
    words.push(atom.kind === "digits" ? shape : hashOf(lower));
  }
  shapes.push(isLast ? 1 : 2, 0);
  words.push(isLast ? 1 : 2);
  marks.push(isLast ? 1 : 2);
  let template = 0;
  const add = (a: number, b: number, c = 0, d = 0) =>
    (features[next++] = mix(mix(mix(mix(++template, a), b), c), d) >>> (32 - WEIGHT_BITS));
  for (let right = 3; right < atoms.length + 2; right++, template = 0) {
    const left = right - 1;
    const { rule } = atoms[right - 2];
    add(shapes[left], shapes[right], rule);
    add(shapes[left - 1], shapes[left], shapes[right]);
    add(shapes[left], shapes[right], shapes[right + 1]);
    add(shapes[left - 1], shapes[left], shapes[right], shapes[right + 1]);
    add(shapes[left - 2], shapes[left - 1], shapes[left], shapes[right]);
    add(shapes[left], shapes[right], shapes[right + 1], shapes[right + 2]);
    // A mark between two words, whatever they look like. It counts three times, so that a few examples teach it.
    const mark = add(marks[left], marks[right], rule);
    features[next++] = features[next++] = mark;
    add(marks[left - 1], marks[left], marks[right], marks[right + 1]);
    add(words[left], words[right]);
    add(words[left], shapes[right]);
    add(shapes[left], words[right]);
    add(words[left - 1], words[left]);
    add(words[right], words[right + 1]);
    add(words[left], words[right], shapes[right + 1]);
    add(words[left - 1], words[left], shapes[right]);
    add(words[left - 1], words[left], words[right]);
    add(words[left], words[right], words[right + 1]);
  }
}

/** Above zero to cut at a gap, whose features start at `first`. */
export function cutScore(rule: number, weights: Float32Array, features: Int32Array, first: number): number {
  if (rule === ALWAYS_JOIN) return -Infinity;
  let score = rule === CUT ? PRIOR : -PRIOR;
  for (let at = first; at < first + FEATURES_PER_GAP; at++) score += weights[features[at]];
  return score;
}
