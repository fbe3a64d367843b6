import { indices, topIndices, UNKNOWN } from "@woodchuck/core";
import type { Casings } from "./casings";
import type { CountTable } from "./count-table";

/** A state seen less often than this has too few counts to learn its transitions from. */
const FEWEST_SIGHTINGS = 30;

/** For each word state, a casing of its word that has its tag, and that tag. */
export interface WordStates {
  readonly words: Int32Array;
  readonly tags: Int32Array;
}

/** The commonest pairs of a word, in any case, and a tag. */
export function chooseWordStates({ groupOf, tags }: Casings, wordTags: CountTable, most: number): WordStates {
  const cells = Int32Array.from(topIndices(tags.counts, most, FEWEST_SIGHTINGS));
  const groups = tags.cellRows();
  return {
    words: cells.map((cell) =>
      groupOf.findIndex(
        (group, word) => group === groups[cell] && wordTags.cellAt(word, tags.columns[cell]) >= 0,
      ),
    ),
    tags: cells.map((cell) => tags.columns[cell]),
  };
}

/**
 * The hidden states: one for each tag, and then the word states. What follows `to` as a preposition is not
 * what follows other prepositions, and a state of its own lets the transitions show that.
 */
export class States {
  /** The tag of each state. */
  readonly tags: Int32Array;
  /** The state of each cell of the casings' table. */
  private readonly ofCell: Int32Array;

  constructor(
    tagCount: number,
    wordStates: WordStates,
    private readonly casings: Casings,
  ) {
    this.tags = Int32Array.of(...indices(tagCount), ...wordStates.tags);
    this.ofCell = casings.tags.columns.slice();
    wordStates.words.forEach((word, index) => {
      this.ofCell[casings.tags.cellAt(casings.groupOf[word], wordStates.tags[index])] = tagCount + index;
    });
  }

  /** Also the number that stands for the start or end of a sentence. */
  get count(): number {
    return this.tags.length;
  }

  /** The state in which a word of a group of casings has a tag. */
  stateOf(group: number, tag: number): number {
    const cell = group === UNKNOWN ? -1 : this.casings.tags.cellAt(group, tag);
    return cell < 0 ? tag : this.ofCell[cell];
  }
}
