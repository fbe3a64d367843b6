import { IntList, StringTable } from "@woodchuck/core";
import type { EncodedColumn, TaggedCorpus } from "../corpus/tagged-corpus";
import { Describer } from "./describer";
import type { Resources } from "./feature-set";
import type { FeaturePlan } from "./plan";
import { canonical, lowerOf } from "./spelling";
import { jackknifeLexicon } from "./tag-lexicon";
import { FIRST_COLUMN, GAZETTEER, WORDS } from "./templates";
import { type TypedTokens, TypeTable } from "./type-table";

const stringsOf = ({ strings }: EncodedColumn) => Array.from({ length: strings.size }, (_, id) => strings.at(id));

/** Gives each training token a type from each source, and learns what the attributes need. */
export function typeCorpus(corpus: TaggedCorpus, { attributes }: FeaturePlan): { resources: Resources; sources: TypedTokens[] } {
  const words = stringsOf(corpus.words);
  const uses = (kind: string) => attributes[WORDS].some((attribute) => attribute.kind === kind);
  const tags = uses("tags") ? jackknifeLexicon(corpus, words.map(lowerOf)) : undefined;
  const cased = uses("casedtags") ? jackknifeLexicon(corpus, words.map(canonical)) : undefined;
  const strings = new StringTable();
  strings.add("");
  const resources = { strings, tags: tags?.lexicon, casedtags: cased?.lexicon };
  const describer = new Describer(resources, true);
  const sources = attributes.map((ofSource, source): TypedTokens => {
    const table = new TypeTable(ofSource);
    if (source === WORDS) {
      const add = (word: number, first: number, second: number) => describer.addWord(table, words[word], first, second);
      return { table, types: typeWords(corpus.words, tags?.tokenClasses, cased?.tokenClasses, add) };
    }
    if (source === GAZETTEER) return { table, types: new Int32Array(corpus.tags.length) };
    const column = corpus.columns[source - FIRST_COLUMN];
    const typeOf = stringsOf(column).map((text) => describer.addCell(table, text));
    return { table, types: column.ids.map((id) => typeOf[id]) };
  });
  return { resources, sources };
}

/** A word has one type for each pair of tag classes that the folds give it, which is seldom more than one. */
function typeWords(
  { strings, ids }: EncodedColumn,
  firstClasses: Int32Array | undefined,
  secondClasses: Int32Array | undefined,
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
