import { EPSILON, type Fst } from "../fst/fst";
import { Lookup, type Path } from "../fst/lookup";
import { minimize } from "../fst/minimize";
import { invert, relabel } from "../fst/operations";
import type { Token } from "../tokenizers/tokenize";
import { englishGrammar } from "./english-grammar";
import { compileGrammar } from "./grammar";
import { BOUNDARY } from "./notation";

export interface Analysis {
  /** Such as `fox+N+pl`. */
  readonly analysis: string;
  /** The pieces of the word as it is spelled, such as `fox` and `es`. */
  readonly morphemes: Token[];
}

/** Spellings to try in turn, until one has an analysis. */
const RESPELLINGS = [
  (text: string) => text.normalize("NFC"),
  (text: string) => text.toLowerCase().normalize("NFC").replaceAll("’", "'"),
];

/** Analyses and generates words with one transducer, run in either direction. */
export class Morphology {
  private analyser?: Lookup;
  private generator?: Lookup;
  private plain?: Fst;

  /** `fst` reads analyses and writes words. */
  constructor(private readonly fst: Fst) {}

  static fromGrammar(grammar: string): Morphology {
    return new Morphology(compileGrammar(grammar));
  }

  /** Compiles the built-in English grammar. Keep the result. */
  static english(): Morphology {
    return Morphology.fromGrammar(englishGrammar());
  }

  /** The transducer from analyses to words, without morpheme boundaries. */
  get transducer(): Fst {
    return (this.plain ??= this.fst.symbols.includes(BOUNDARY) ? minimize(this.unmarked()) : this.fst);
  }

  /** Every analysis of a word, those with the fewest morphemes first. A word with none is tried in lower case. */
  analyze(word: string): Analysis[] {
    this.analyser ??= analyserOf(this.fst);
    let paths = this.analyser.paths(word);
    for (let attempt = 0; paths.length === 0 && attempt < RESPELLINGS.length; attempt++) {
      const respell = RESPELLINGS[attempt];
      const respelled = respell(word);
      if (respelled === word) continue;
      paths = this.analyser.paths(respelled);
      if (paths.length > 0 && !/^[ -~]*$/.test(word)) paths = withOriginalMarks(paths, word, respell);
    }
    if (paths.length > 1) {
      paths.sort((a, b) => a.marks.length - b.marks.length || (a.output < b.output ? -1 : 1));
      const seen = new Set<string>();
      paths = paths.filter(({ output }) => !seen.has(output) && seen.add(output));
    }
    return paths.map(({ output, marks }) => ({ analysis: output, morphemes: cut(word, marks) }));
  }

  /** Every word with this analysis, sorted. */
  generate(analysis: string): string[] {
    this.generator ??= new Lookup(this.unmarked());
    const words = this.generator.apply(analysis);
    return words.length > 0 ? words : this.generator.apply(analysis.normalize("NFC"));
  }

  private unmarked(): Fst {
    const boundary = this.fst.symbols.indexOf(BOUNDARY);
    return relabel(this.fst, (input, output) => [input, output === boundary ? EPSILON : output]);
  }
}

/** Runs the inverse of `fst`, passing boundaries without reading anything and noting where they fall. */
function analyserOf(fst: Fst): Lookup {
  const boundary = fst.symbols.indexOf(BOUNDARY);
  if (boundary < 0) return new Lookup(invert(fst));
  // A boundary arc keeps its identity through the sort by writing a second copy of its symbol.
  const count = fst.symbols.length;
  const doubled = { ...fst, symbols: [...fst.symbols, ...fst.symbols] };
  const inverse = relabel(doubled, (input, output) =>
    output === boundary ? [EPSILON, input + count] : [output, input],
  );
  return new Lookup(
    { ...inverse, symbols: fst.symbols, outputs: inverse.outputs.map((symbol) => symbol % count) },
    Uint8Array.from(inverse.outputs, (symbol) => Number(symbol >= count)),
  );
}

/** Moves marks from the respelled word to the original, whose characters may be longer or shorter. */
function withOriginalMarks(paths: Path[], word: string, respell: (text: string) => string): Path[] {
  const origins: number[] = [];
  for (const { segment, index } of new Intl.Segmenter().segment(word)) {
    const { length } = respell(segment);
    for (let unit = 0; unit < length; unit++) origins.push(index + (length === segment.length ? unit : 0));
  }
  return paths.map((path) => ({ ...path, marks: path.marks.map((mark) => origins[mark] ?? word.length) }));
}

function cut(word: string, marks: readonly number[]): Token[] {
  const morphemes: Token[] = [];
  for (let index = 0, start = 0; index <= marks.length; index++) {
    const end = index < marks.length ? marks[index] : word.length;
    if (end > start) morphemes.push({ text: word.slice(start, end), start, end });
    start = end;
  }
  return morphemes;
}
