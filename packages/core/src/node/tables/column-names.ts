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
    ["commenttext", "reviewtext", "abstract"],
  ],
  label: [
    ["label", "labels"],
    ["category", "class", "intent", "sentiment", "target", "topic", "tag"],
    ["categories", "topics", "tags"],
  ],
};

/** A column's name without the differences that people do not mean: case, spaces and separators. */
export const nameKey = (name: string) =>
  name
    .normalize("NFC")
    .toLowerCase()
    .replace(/[\s_-]+/g, "");

/** The key of a name without its final number: "Tag 1" and "tag_2" share one. */
export const stemOf = (name: string) => nameKey(name).replace(/[.#]?\d{1,3}$/, "");

/** Whether a column of this name goes with the text, as a subject goes with a body. A summary may be written once the label is known. */
export const isHeadingName = (name: string) =>
  /^(ticket|e?mail|review|issue)?(subject|title|headline|heading)$/.test(nameKey(name));

/** What pandas calls the index of a table that it saved and read again. */
export const isRowNumberName = (name: string) => /^(unnamed:0(\.\d+)?|index)$/.test(nameKey(name));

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
