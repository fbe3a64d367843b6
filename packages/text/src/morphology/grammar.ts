import { DataError, LimitError, quote } from "@woodchuck/core";
import { compose } from "../fst/compose";
import type { Fst } from "../fst/fst";
import { minimize } from "../fst/minimize";
import { englishGrammar } from "./english-grammar";
import { compileLexicon, END, type Entry, ROOT } from "./lexicon";
import { BOUNDARY, splitAt, symbolsOf, wordsOf } from "./notation";
import { compilePattern } from "./pattern";
import { type Change, compileRule } from "./spelling-rule";

const KEYWORD = /^(lexicon|define|rule|include)(?:\s+(.*))?$/su;
const NAME = /^[\p{L}\p{M}\p{N}]+$/u;

/** Compiles a grammar to a transducer from analyses to words, with `BOUNDARY` between their morphemes. */
export function compileGrammar(text: string): Fst {
  const grammar = new GrammarReader();
  grammar.read(text);
  grammar.check();
  return minimize(mergeSmall(grammar.rules).reduce(compose, compileLexicon(grammar.lexicon)));
}

const SMALL_PRODUCT = 300;

/** Each composition with the lexicon is a pass over it, so neighbouring rules are joined while they stay small. */
function mergeSmall(rules: readonly Fst[]): Fst[] {
  const merged: Fst[] = [];
  for (const rule of rules) {
    const last = merged.at(-1);
    if (last && last.stateCount * rule.stateCount <= SMALL_PRODUCT)
      merged[merged.length - 1] = compose(last, rule);
    else merged.push(rule);
  }
  return merged;
}

class GrammarReader {
  readonly lexicon = new Map<string, Entry[]>();
  readonly rules: Fst[] = [];
  private readonly defined = new Map<string, Fst>();
  /** The line where each continuation class is first named. */
  private readonly mentions = new Map<string, number>();
  private entries?: Entry[];
  private headingIndent = 0;
  private included = false;

  read(text: string): void {
    for (const [index, line] of text
      .normalize("NFC")
      .split(/\r\n?|\n/)
      .entries()) {
      try {
        this.readLine(splitAt(line, /\/\//)[0], index + 1);
      } catch (error) {
        if (error instanceof DataError || error instanceof LimitError)
          error.message = `line ${index + 1}: ${error.message}`;
        throw error;
      }
    }
  }

  check(): void {
    for (const [name, line] of this.mentions) {
      if (name !== END && !this.lexicon.has(name))
        throw new DataError(`line ${line}: there is no lexicon ${quote(name)}`);
    }
    if (!this.lexicon.has(ROOT))
      throw new DataError(`the grammar has no "lexicon ${ROOT}", where words start`);
  }

  private readLine(indented: string, number: number): void {
    const line = indented.trimStart();
    if (line === "") return;
    const indent = indented.length - line.length;
    // Under a heading, "rule" is a word like any other.
    if (this.entries && indent > this.headingIndent) return this.addEntries(line, number);
    const [, keyword, rest = ""] = KEYWORD.exec(line) ?? [];
    if (keyword !== undefined) [this.entries, this.headingIndent] = [undefined, indent];
    if (keyword === "lexicon") this.openLexicon(rest.trim());
    else if (keyword === "define") this.define(rest);
    else if (keyword === "rule") this.addRule(rest);
    else if (keyword === "include") this.include(rest.trim());
    else this.addEntries(line, number);
  }

  private openLexicon(name: string): void {
    if (!NAME.test(name)) throw new DataError(`a lexicon's name is letters and digits, not ${quote(name)}`);
    this.entries = this.lexicon.get(name) ?? [];
    this.lexicon.set(name, this.entries);
  }

  private include(name: string): void {
    if (name !== "english") throw new DataError(`only "english" can be included, not ${quote(name)}`);
    if (this.included) throw new DataError('"english" is already included');
    this.included = true;
    this.read(englishGrammar());
    this.entries = undefined;
  }

  private define(text: string): void {
    const [name, ...pattern] = text.split("=");
    if (pattern.length === 0 || !NAME.test(name.trim()))
      throw new DataError('a definition looks like "define Vowel = [aeiou]"');
    this.defined.set(name.trim(), compilePattern(pattern.join("="), this.defined));
  }

  private addRule(text: string): void {
    const [written, context = "_", ...extra] = splitAt(text, /\//);
    const sides = splitAt(context, /_/);
    if (sides.length !== 2 || extra.length > 0)
      throw new DataError(
        'a rule has one context, with one "_" for the place of the change: "/ left _ right"',
      );
    const changes = splitAt(written, /,/).map(changeOf);
    if (new Set(changes.map(({ from }) => from.join("\0"))).size < changes.length)
      throw new DataError("the rule changes the same symbols in two ways");
    const [left, right] = sides.map((side) => compilePattern(side, this.defined));
    this.rules.push(compileRule({ changes, left, right }));
  }

  private addEntries(line: string, number: number): void {
    if (!this.entries)
      throw new DataError(`expected "lexicon", "define", "rule" or "include", not ${quote(line.trim())}`);
    const [morphemes, continuations = "", ...extra] = splitAt(line, /->/);
    const next = wordsOf(continuations);
    if (next.length === 0 || extra.length > 0)
      throw new DataError(
        `entries end in one "->" and the lexicons that may follow, or "-> ${END}" to end the word`,
      );
    for (const name of next) if (!this.mentions.has(name)) this.mentions.set(name, number);
    const words = wordsOf(morphemes);
    for (const word of words.length === 0 ? ["0"] : words) {
      const sides = splitAt(word, /:/).map(symbolsOf);
      if (sides.length > 2) throw new DataError(`${quote(word)} has two colons; write \\: for the character`);
      const [analysis, form = analysis] = sides;
      this.entries.push({ analysis: analysis.filter((symbol) => symbol !== BOUNDARY), form, next });
    }
  }
}

function changeOf(text: string): Change {
  const sides = splitAt(text, /->/).map(wordsOf);
  if (sides.length !== 2 || sides.some((words) => words.length === 0))
    throw new DataError(`a change looks like "y -> ie", with 0 for nothing, not ${quote(text.trim())}`);
  const [from, to] = sides.map((words) => words.flatMap(symbolsOf));
  return { from, to };
}
