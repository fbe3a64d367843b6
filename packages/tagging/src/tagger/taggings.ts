import type { Entity, SplitSentence, Tagging } from "@woodchuck/core";

/** Words that were given singly count as joined by spaces. */
export function joinedBySpaces(words: readonly string[]): SplitSentence {
  let next = 0;
  const offsets = words.map((word) => [next, (next += word.length + 1) - 1] as const);
  return { words, offsets };
}

/** The taggings of a text's sentences as one, with its words numbered through. */
export function joinTaggings(parts: readonly Tagging[]): Tagging {
  if (parts.length === 1) return parts[0];
  const entities: Entity[] = [];
  const sentenceStarts: number[] = [];
  let before = 0;
  for (const part of parts) {
    sentenceStarts.push(before);
    for (const entity of part.entities)
      entities.push({ ...entity, firstWord: before + entity.firstWord, endWord: before + entity.endWord });
    before += part.words.length;
  }
  return {
    words: parts.flatMap(({ words }) => words),
    tags: parts.flatMap(({ tags }) => tags),
    offsets: parts.flatMap(({ offsets }) => offsets),
    confidences: parts.flatMap(({ confidences }) => confidences),
    entities,
    sentenceStarts,
  };
}
