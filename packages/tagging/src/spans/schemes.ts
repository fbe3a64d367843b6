import { DataError, OptionError, quote } from "@woodchuck/core";

/**
 * Ways of marking spans with tags. Two adjacent names, of two words and of one:
 *
 *     io     I I I    (they run together)
 *     iob1   I I B    B only where two spans of a type touch
 *     iob2   B I B
 *     ioe2   I E E
 *     bioes  B E S    bilou writes L for E and U for S, and bmes M for I
 */
export const SCHEMES = ["io", "iob1", "iob2", "ioe2", "bioes", "bilou", "bmes"] as const;

export type Scheme = (typeof SCHEMES)[number];

export const OUTSIDE = "O";

/** What a tag says of its word: it begins, is inside or ends a span, is a span by itself, or is outside. */
export type Role = "B" | "I" | "E" | "S" | "O";

export interface SpanTag {
  readonly role: Role;
  /** Empty for `O`, and for spans that have no type. */
  readonly type: string;
}

/** Words `start` up to `end`, as `slice` takes them. */
export interface Span {
  readonly type: string;
  readonly start: number;
  readonly end: number;
}

const ROLES: Readonly<Record<string, Role>> = { B: "B", I: "I", M: "I", E: "E", L: "E", S: "S", U: "S" };
const NO_SPAN: SpanTag = { role: "O", type: "" };

/** Splits `B-LOC` into its role and type. A tag of another form gives `undefined`. */
export function parseTag(tag: string): SpanTag | undefined {
  if (tag === OUTSIDE) return NO_SPAN;
  const role = ROLES[tag[0]] as Role | undefined;
  if (!role || (tag.length > 1 && (tag[1] !== "-" || tag.length === 2))) return undefined;
  return { role, type: tag.slice(2) };
}

/** As `parseTag`, but a tag of another form is an error. */
export function parseStrictly(tag: string): SpanTag {
  const parsed = parseTag(tag);
  if (!parsed) throw new DataError(`the tag ${quote(tag)} is neither O nor of the form B-TYPE`);
  return parsed;
}

/** The letters of a span's only, first, inner and last word. */
const LETTERS: Readonly<Record<Scheme, string>> = {
  io: "IIII",
  iob1: "IIII",
  iob2: "BBII",
  ioe2: "EIIE",
  bioes: "SBIE",
  bilou: "UBIL",
  bmes: "SBME",
};

const tagOf = (letter: string, type: string) => (type === "" ? letter : `${letter}-${type}`);

/** The tag of a word that has `role` in BIOES. `touches` says that a span of the same type ends just before. */
export function spell({ role, type }: SpanTag, scheme: Scheme, touches = false): string {
  if (role === "O") return OUTSIDE;
  if (scheme === "iob1" && touches && (role === "B" || role === "S")) return tagOf("B", type);
  return tagOf(LETTERS[scheme]["SBIE".indexOf(role)], type);
}

/** Whether `next` carries on the span that `previous` is in. */
export const continues = (previous: SpanTag, next: SpanTag) =>
  (previous.role === "B" || previous.role === "I") &&
  (next.role === "I" || next.role === "E") &&
  previous.type === next.type;

/** Whether `next` may follow `previous` in a scheme. The edge of a sentence counts as `O`. */
export function mayFollow(scheme: Scheme, previous: SpanTag = NO_SPAN, next: SpanTag = NO_SPAN): boolean {
  const joined = continues(previous, next);
  switch (scheme) {
    case "io":
      return true;
    case "iob1":
      return next.role !== "B" || (previous.role !== "O" && previous.type === next.type);
    case "iob2":
      return next.role !== "I" || joined;
    case "ioe2":
      return previous.role !== "I" || joined;
    default:
      return joined || !("BI".includes(previous.role) || "IE".includes(next.role));
  }
}

/** Reads spans as conlleval does: a tag that cannot carry on the span before it starts a new one. */
export function spansOfParsed(tags: readonly SpanTag[]): Span[] {
  const spans: Span[] = [];
  for (let start = 0, end = 1; start < tags.length; start = end++) {
    if (tags[start].role === "O") continue;
    while (end < tags.length && continues(tags[end - 1], tags[end])) end++;
    spans.push({ type: tags[start].type, start, end });
  }
  return spans;
}

/**
 * The spans that tags mark, in any scheme. With `strict`, a span counts only if its tags are those that this
 * scheme gives it. A tag that marks no span counts as `O`.
 */
export function spansOf(tags: readonly string[], strict?: Scheme): Span[] {
  const spans = spansOfParsed(tags.map((tag) => parseTag(tag) ?? NO_SPAN));
  if (!strict) return spans;
  const proper = tagsOf(spans, tags.length, strict);
  return spans.filter(({ start, end }) =>
    tags.slice(start, end).every((tag, at) => tag === proper[start + at]),
  );
}

/** The tags of a sentence of `length` words. Its spans are in order and do not overlap. */
export function tagsOf(spans: readonly Span[], length: number, scheme: Scheme): string[] {
  if (!SCHEMES.includes(scheme))
    throw new OptionError(`the scheme must be one of ${SCHEMES.join(", ")}, not ${quote(String(scheme))}`);
  const tags = new Array<string>(length).fill(OUTSIDE);
  spans.forEach(({ type, start, end }, index) => {
    const touches = index > 0 && spans[index - 1].end === start && spans[index - 1].type === type;
    for (let at = start; at < end; at++) {
      const role = end - start === 1 ? "S" : at === start ? "B" : at === end - 1 ? "E" : "I";
      tags[at] = spell({ role, type }, scheme, touches);
    }
  });
  return tags;
}

/** Rewrites a sentence's tags, which may be in any scheme, in `scheme`. */
export function convertTags(tags: readonly string[], scheme: Scheme): string[] {
  return tagsOf(spansOfParsed(tags.map(parseStrictly)), tags.length, scheme);
}
