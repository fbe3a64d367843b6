const MAX_KEPT_CHARACTERS = 2 ** 22;

/** Running text repeats its words, so results are kept, until they fill their share of memory. */
export function remembering(answer: (word: string) => string): (word: string) => string {
  const kept = new Map<string, string>();
  let characters = 0;
  return (word) => {
    let result = kept.get(word);
    if (result !== undefined) return result;
    if (characters > MAX_KEPT_CHARACTERS) {
      kept.clear();
      characters = 0;
    }
    kept.set(word, (result = answer(word)));
    characters += word.length + result.length;
    return result;
  };
}
