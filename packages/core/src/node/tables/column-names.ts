export type Role = "text" | "label";

/** What people call each column. A name in an earlier group beats one in a later group. */
const USUAL_NAMES: Record<Role, readonly (readonly string[])[]> = {
  text: [
    ["text", "texts"],
    [
      "sentence",
      "message",
      "body",
      "content",
      "review",
      "comment",
      "utterance",
      "tweet",
      "document",
      "description",
      "question",
      "query",
      "input",
    ],
  ],
  label: [
    ["label", "labels"],
    ["category", "class", "intent", "sentiment", "target", "topic", "tag"],
  ],
};

/** A column's name without the differences that people do not mean: case, spaces and separators. */
export const nameKey = (name: string) =>
  name
    .normalize("NFC")
    .toLowerCase()
    .replace(/[\s_-]+/g, "");

export function isUsualName(name: string): boolean {
  return Object.values(USUAL_NAMES).some((groups) => groups.flat().includes(nameKey(name)));
}

/** The columns with the best of the usual names for `role`. */
export function usuallyNamed(
  columns: readonly string[],
  candidates: readonly number[],
  role: Role,
): number[] {
  const matches = USUAL_NAMES[role].map((names) =>
    candidates.filter((column) => names.includes(nameKey(columns[column]))),
  );
  return matches.find((found) => found.length > 0) ?? [];
}
