import type { EncodedColumn, TaggedCorpus } from "../corpus/tagged-corpus";
import { Describer } from "./describer";
import type { FeatureSet } from "./feature-set";
import type { Gazetteer } from "./gazetteer";
import { FIRST_COLUMN, GAZETTEER, WORDS } from "./templates";
import { NONE, OUTSIDE, type TypedTokens, TypeTable } from "./type-table";

/**
 * Gives each token a type from each source. Training data has its new values numbered, and `tagClasses` has
 * the possible tags of each of its tokens.
 */
export function typeCorpus(
  corpus: TaggedCorpus,
  { plan, resources }: FeatureSet,
  grow: boolean,
  tagClasses?: Int32Array,
): TypedTokens[] {
  const describer = new Describer(resources, grow);
  return plan.attributes.map((attributes, source): TypedTokens => {
    const table = new TypeTable(attributes);
    const add = (text: string) => describer.add(source, table, text);
    if (source === GAZETTEER) return { table, types: typeMarks(corpus, resources.gazetteer, add) };
    const { strings, ids } = source === WORDS ? corpus.words : corpus.columns[source - FIRST_COLUMN];
    if (source === WORDS && tagClasses) {
      const addWord = (word: number, tags: number) => describer.addWord(table, strings.at(word), tags);
      return { table, types: typeWords(corpus.words, tagClasses, addWord) };
    }
    const typeOf = new Int32Array(strings.size);
    return { table, types: ids.map((id) => (typeOf[id] ||= add(strings.at(id)))) };
  });
}

function typeMarks(
  { starts, words: { strings, ids } }: TaggedCorpus,
  gazetteer: Gazetteer | undefined,
  addType: (marks: string) => number,
): Int32Array {
  const types = new Int32Array(ids.length);
  if (!gazetteer) return types;
  const words = Array.from({ length: strings.size }, (_, id) => strings.at(id));
  const known = new Map<string, number>();
  for (let sentence = 0; sentence + 1 < starts.length; sentence++) {
    const start = starts[sentence];
    gazetteer
      .mark(Array.from(ids.subarray(start, starts[sentence + 1]), (id) => words[id]))
      .forEach((marks, at) => {
        known.set(marks, (types[start + at] = known.get(marks) ?? addType(marks)));
      });
  }
  return types;
}

/** A word has one type for each class of possible tags that the folds give it, which is seldom more than one. */
function typeWords(
  { strings, ids }: EncodedColumn,
  tagClasses: Int32Array,
  addType: (word: number, tags: number) => number,
): Int32Array {
  const latest = new Int32Array(strings.size);
  // For each type, its class and the same word's type before it.
  const classOf = [NONE];
  const earlier = [OUTSIDE];
  return ids.map((word, token) => {
    for (let type = latest[word]; type !== OUTSIDE; type = earlier[type])
      if (classOf[type] === tagClasses[token]) return type;
    classOf.push(tagClasses[token]);
    earlier.push(latest[word]);
    return (latest[word] = addType(word, tagClasses[token]));
  });
}
