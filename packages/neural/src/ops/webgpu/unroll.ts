import type { Constants } from "./gpu";

const MARKED_LOOP = /\/\* unroll \*\/ for \(var (\w+) = 0u; \1 < (\w+); \1\+\+\) \{/;

/**
 * Writes out each loop that a shader marks, whose bound must be among `constants`. WGSL cannot ask for this, and
 * where a driver keeps such a loop, the array that it indexes moves from registers to memory.
 */
export function unroll(source: string, constants: Constants): string {
  const match = MARKED_LOOP.exec(source);
  if (!match) return source;
  const [head, counter, bound] = match;
  const start = match.index + head.length;
  let end = start;
  for (let depth = 1; depth > 0; end++) depth += Number(source[end] === "{") - Number(source[end] === "}");
  const turns = Array.from(
    { length: Number(constants[bound]) },
    (_, turn) => `{ const ${counter} = ${turn}u;${source.slice(start, end)}\n`,
  );
  return unroll(source.slice(0, match.index) + turns.join("") + source.slice(end), constants);
}
