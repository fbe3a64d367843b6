const STRUCTURE = /"[^"\\]*(?:\\.[^"\\]*)*"|[{}[\],:]/g;

/**
 * The members of a valid JSON object or array, in order and as they are written. Parsing would round
 * big numbers, and sort keys that look like numbers. An array's keys are its positions.
 */
export function membersOf(source: string): Map<string, string> {
  const members = new Map<string, string>();
  let depth = 0;
  let start = 0;
  let key: string | undefined;
  for (const { 0: token, index } of source.matchAll(STRUCTURE)) {
    if (token === "{" || token === "[") {
      if (++depth === 1) start = index + 1;
    } else if (depth === 1 && !token.startsWith('"')) {
      const text = source.slice(start, index).trim();
      start = index + 1;
      if (token === ":") key = JSON.parse(text) as string;
      else if (text !== "") members.set(key ?? String(members.size), text);
    } else if (token === "}" || token === "]") depth--;
  }
  return members;
}

/** A JSON object from keys, and values that are JSON already. */
export const objectSource = (members: readonly (readonly [string, string])[]) =>
  `{${members.map(([key, value]) => `${JSON.stringify(key)}:${value}`).join()}}`;
