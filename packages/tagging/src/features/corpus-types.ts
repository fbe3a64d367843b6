import { IntList } from "@woodchuck/core";
import type { EncodedColumn, TaggedCorpus } from "../corpus/tagged-corpus";
import { Describer } from "./describer";
import type { FeatureSet, Resources } from "./feature-set";
import type { FeaturePlan } from "./plan";
import { canonical, lowerOf } from "./spelling";
import { jackknifeLexicon } from "./tag-lexicon";
import { FIRST_COLUMN, GAZETTEER, WORDS } from "./templates";
import { type TypedTokens, TypeTable } from "./type-table";

const stringsOf = ({ strings }: EncodedColumn) =>
  Array.from({ length: strings.size }, (_, id) => strings.at(id));

/** The class of each token's possible tags, by its lower-case form and as written. */
type TokenClasses = readonly [tags?: Int32Array, casedTags?: Int32Array];

/** Learns the lexicons that the templates need. */
export function learnLexicons(
  corpus: TaggedCorpus,
  { attributes }: FeaturePlan,
): { lexicons: Pick<Resources, "tags" | "casedtags">; classes: TokenClasses } {
  const words = stringsOf(corpus.words);
  const uses = (kind: string) => attributes[WORDS].some((attribute) => attribute.kind === kind);
  const tags = uses("tags") ? jackknifeLexicon(corpus, words.map(lowerOf)) : undefined;
  const cased = uses("casedtags") ? jackknifeLexicon(corpus, words.map(canonical)) : undefined;
  return {
    lexicons: { tags: tags?.lexicon, casedtags: cased?.lexicon },
    classes: [tags?.tokenClasses, cased?.tokenClasses],
  };
}

/** Gives each token a type from each source. Training data comes with `classes`, and its new values are numbered. */
export function typeCorpus(
  corpus: TaggedCorpus,
  { plan, resources }: FeatureSet,
  classes?: TokenClasses,
): TypedTokens[] {
  const words = stringsOf(corpus.words);
  const describer = new Describer(resources, classes !== undefined);
  return plan.attributes.map((attributes, source): TypedTokens => {
    const table = new TypeTable(attributes);
    const add = (text: string) => describer.add(source, table, text);
    if (source === GAZETTEER) return { table, types: typeMarks(corpus, words, resources.gazetteer, add) };
    if (source === WORDS && classes) {
      const addWord = (word: number, first: number, second: number) =>
        describer.addWord(table, words[word], first, second);
      return { table, types: typeWords(corpus.words, classes, addWord) };
    }
    const column = source === WORDS ? corpus.words : corpus.columns[source - FIRST_COLUMN];
    const typeOf = new Int32Array(column.strings.size);
    return { table, types: column.ids.map((id) => (typeOf[id] ||= add(column.strings.at(id)))) };
  });
}

function typeMarks(
  { starts, words: { ids } }: TaggedCorpus,
  words: readonly string[],
  gazetteer: Resources["gazetteer"],
  addType: (marks: string) => number,
): Int32Array {
  const types = new Int32Array(ids.length);
  const known = new Map<string, number>();
  for (let sentence = 0; gazetteer && sentence + 1 < starts.length; sentence++) {
    const start = starts[sentence];
    gazetteer
      .mark(Array.from(ids.subarray(start, starts[sentence + 1]), (id) => words[id]))
      .forEach((marks, at) => {
        if (!known.has(marks)) known.set(marks, addType(marks));
        types[start + at] = known.get(marks) ?? 0;
      });
  }
  return types;
}

/** A word has one type for each pair of tag classes that the folds give it, which is seldom more than one. */
function typeWords(
  { strings, ids }: EncodedColumn,
  [firstClasses, secondClasses]: TokenClasses,
  addType: (word: number, first: number, second: number) => number,
): Int32Array {
  const latest = new Int32Array(strings.size);
  // For each type: its two classes, and the word's type before it.
  const chain = new IntList();
  chain.resize(3);
  return ids.map((word, token) => {
    const first = firstClasses?.[token] ?? 0;
    const second = secondClasses?.[token] ?? 0;
    const { items } = chain;
    for (let type = latest[word]; type !== 0; type = items[3 * type + 2])
      if (items[3 * type] === first && items[3 * type + 1] === second) return type;
    chain.push(first);
    chain.push(second);
    chain.push(latest[word]);
    return (latest[word] = addType(word, first, second));
  });
}
