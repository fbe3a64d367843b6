import type { Reflection } from "./script";

/** Turns "my" into "your" and so on, all at once, so that no word is turned back. Earlier reflections win. */
export function reflect(text: string, reflections: readonly Reflection[]): string {
  const swaps = reflections
    .flatMap(({ pattern, replacement }) =>
      pattern.findAll(text).map(({ start, end }) => ({ start, end, replacement })),
    )
    .sort((a, b) => a.start - b.start);
  let reflected = "";
  let copied = 0;
  for (const { start, end, replacement } of swaps) {
    if (start < copied) continue;
    reflected += text.slice(copied, start) + replacement;
    copied = end;
  }
  return reflected + text.slice(copied);
}
