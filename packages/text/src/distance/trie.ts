import { indices, IntList } from "@woodchuck/core";

export const NO_WORD = -1;

/** Words as code points, end to end: word w lies from `starts[w]` up to `starts[w + 1]`. */
export interface Spellings {
  readonly letters: Int32Array;
  readonly starts: Int32Array;
  /** Every letter is below this. */
  readonly alphabetSize: number;
}

/** Nodes are numbered level by level from the root, 0, so that a node's children lie side by side. */
export interface Trie {
  /** The letter that leads to each node. */
  readonly letters: Int32Array;
  /** The children of node n are those from `firstChild[n]` up to `firstChild[n + 1]`. */
  readonly firstChild: Int32Array;
  /** The first word that ends at each node, or `NO_WORD`. */
  readonly words: Int32Array;
}

/**
 * Builds the trie of the words, read forwards or backwards, down to `maxDepth`. It is a radix sort: each
 * node owns a range of `order`, and deals it out to its children by the next letter.
 */
export function buildTrie(spellings: Spellings, backwards: boolean, maxDepth: number): Trie {
  const { letters: text, starts, alphabetSize } = spellings;
  const size = starts.length - 1;
  const letters = new IntList();
  const firstChild = new IntList();
  const words = new IntList();
  const nextLetters = new Int32Array(size);
  const places = new Int32Array(alphabetSize);
  let order = indices(size);
  let nextOrder: Int32Array = new Int32Array(size);
  // Where each node's range ends, for this level and the next.
  let ends = new IntList();
  let nextEnds = new IntList();
  letters.push(0);
  ends.push(size);

  for (let depth = 0; ends.length > 0; depth++) {
    let dealt = 0;
    for (let node = 0, start = 0; node < ends.length; start = ends.items[node++]) {
      const end = ends.items[node];
      const children = letters.length;
      let ending = NO_WORD;
      for (let at = start; at < end; at++) {
        const word = order[at];
        const length = starts[word + 1] - starts[word];
        if (length === depth && ending === NO_WORD) ending = word;
        const goesOn = length > depth && length <= maxDepth;
        const letter = goesOn ? text[starts[word] + (backwards ? length - 1 - depth : depth)] : -1;
        nextLetters[at] = letter;
        if (goesOn && places[letter]++ === 0) letters.push(letter);
      }
      firstChild.push(children);
      words.push(ending);

      for (let child = children; child < letters.length; child++) {
        const count = places[letters.items[child]];
        places[letters.items[child]] = dealt;
        nextEnds.push((dealt += count));
      }
      for (let at = start; at < end; at++) {
        if (nextLetters[at] >= 0) nextOrder[places[nextLetters[at]]++] = order[at];
      }
      for (let child = children; child < letters.length; child++) places[letters.items[child]] = 0;
    }
    [order, nextOrder, ends, nextEnds] = [nextOrder, order, nextEnds, ends];
    nextEnds.clear();
  }
  firstChild.push(letters.length);
  return {
    letters: letters.view().slice(),
    firstChild: firstChild.view().slice(),
    words: words.view().slice(),
  };
}
