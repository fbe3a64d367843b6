import {
  checkedExample,
  type Document,
  type Example,
  isField,
  labelsOf,
  LimitError,
  Random,
  type Source,
} from "@woodchuck/core";

const MAX_CHARACTERS = 2 ** 29;

const lengthOf = (document: Document) =>
  isField(document) ? document.length : Object.values(document).reduce((sum, field) => sum + field.length, 0);

export const charactersOf = (examples: readonly Example[]) =>
  examples.reduce((sum, { text }) => sum + lengthOf(text), 0);

/** The search reads its examples many times, so they are held in memory. */
export async function heldInMemory(source: Source<Example>): Promise<Example[]> {
  const examples: Example[] = [];
  let characters = 0;
  for await (const item of source) {
    const example = checkedExample(item, examples.length);
    if ((characters += lengthOf(example.text)) > MAX_CHARACTERS)
      throw new LimitError(
        `auto takes up to ${MAX_CHARACTERS} characters of text; train logreg or nb on more`,
      );
    examples.push(example);
  }
  return examples;
}

/** About `share` of the examples, at random. The first example of each label is always among them. */
export function sampleOf(examples: readonly Example[], share: number, seed: number): readonly Example[] {
  if (share >= 1) return examples;
  const random = new Random(seed);
  const met = new Set<string>();
  return examples.filter((example) => {
    const before = met.size;
    for (const label of labelsOf(example)) met.add(label);
    return random.float() < share || met.size > before;
  });
}
