/** What people put between the labels in a cell. */
const SEPARATORS = ["|", ";", ","];

/** The `labelSeparator` that leaves cells whole. */
export const NO_SEPARATOR = "none";

const ITEM = String.raw`'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|-?\d+(?:\.\d+)?(?![\d.])`;
const ITEMS = new RegExp(ITEM, "g");
const LIST = new RegExp(String.raw`^(?:\[|[({](?=['"]))\s*(?:(?:${ITEM})[\s,]*)*[\])}]$`);
const ESCAPE = /\\(?:(u[\da-f]{4}|x[\da-f]{2})|(.))/gi;

/** The items of a list as Python, NumPy or JSON write it into a cell, such as `['a', 'b']`. */
export function writtenList(cell: string): string[] | undefined {
  if (!LIST.test(cell.trim())) return undefined;
  const unescaped = (_: string, code: string | undefined, letter: string) =>
    code ? String.fromCharCode(parseInt(code.slice(1), 16)) : letter.replace(/[nrt]/, " ");
  return (cell.match(ITEMS) ?? []).map((item) =>
    /^['"]/.test(item) ? item.slice(1, -1).replace(ESCAPE, unescaped) : item,
  );
}

export const separatorIn = (cell: string) => SEPARATORS.find((separator) => cell.includes(separator));

export function splitLabels(cell: string, separator: string): string[] {
  if (separator === NO_SEPARATOR) return [cell];
  return cell.split(separator === "space" ? /\s+/ : separator).filter((part) => part.trim() !== "");
}

/** A rating such as 3,5, which looks just like the labels 3 and 5. */
const HALF_STEP = /^\d+,[05]$/;

/** The share of parts that must be labels in their own right. Rare labels may show up only in company. */
const CONVINCING = 0.8;

/**
 * Whether `separator` parts labels in these cells, or belongs to their names; `undefined` if that is unclear.
 * A label in its own right also stands alone, or both first and later in a cell. The words of a name
 * such as "Billing, refunds" occur nowhere else.
 */
export function partsLabels(cells: readonly string[], separator: string): boolean | undefined {
  const partsOf = (cell: string) => splitLabels(cell, separator).map((part) => part.trim().toLowerCase());
  const lists = cells.map(partsOf);
  const several = lists.filter((parts) => parts.length > 1);
  const distinctParts = [...new Set(lists.map((parts) => parts.join(separator)))].flatMap(partsOf);
  if (several.length === 0 || new Set(distinctParts).size === distinctParts.length) return false;
  if (several.every((parts) => HALF_STEP.test(parts.join(separator)))) return undefined;
  const alone = new Set(lists.filter((parts) => parts.length === 1).flat());
  const first = new Set(several.map((parts) => parts[0]));
  const later = new Set(several.flatMap((parts) => parts.slice(1)));
  const isLabel = (part: string) => alone.has(part) || (first.has(part) && later.has(part));
  // Splitting must not tear a name that stands among the lists.
  const torn = several.filter((parts) => !parts.some(isLabel)).length;
  const parts = several.flat();
  const convincing = parts.filter(isLabel).length >= CONVINCING * parts.length;
  return convincing && torn <= several.length / 50 ? true : undefined;
}
