import { indices, quoteList } from "@woodchuck/core";
import type { SchemeDetector } from "../spans/detect";
import { OUTSIDE, parseTag } from "../spans/schemes";
import type { EncodedColumn } from "./tagged-corpus";

/** Says how the training tags are read, and what in them looks like a slip. */
export function tagNotes({ scheme, strays }: SchemeDetector, { strings, ids }: EncodedColumn): string[] {
  const names = Array.from(indices(strings.size), (id) => strings.at(id));
  if (scheme) {
    const alike = alikeTypes(names);
    const slips =
      alike.length > 0 ? [`these types look alike, but are learned apart: ${quoteList(alike)}`] : [];
    return [`the tags mark spans in ${scheme.toUpperCase()}`, ...slips];
  }
  const outside = names.indexOf(OUTSIDE);
  const isMostlyOutside = outside >= 0 && 2 * ids.filter((id) => id === outside).length > ids.length;
  const faulty = strays.length > 0 || !isMostlyOutside ? strays : names.filter((name) => !parseTag(name));
  if (faulty.length === 0) return [];
  return [`the tags are not read as spans, as some are neither O nor like B-TYPE: ${quoteList(faulty)}`];
}

/** Types that differ only in case, width or a final period. */
function alikeTypes(names: readonly string[]): string[] {
  const groups = new Map<string, Set<string>>();
  for (const name of names) {
    const type = parseTag(name)?.type ?? "";
    const key = type.normalize("NFKC").toLowerCase().replace(/\.$/, "").trim();
    groups.set(key, (groups.get(key) ?? new Set<string>()).add(type));
  }
  return [...groups.values()].flatMap((types) => (types.size > 1 ? [...types] : []));
}
