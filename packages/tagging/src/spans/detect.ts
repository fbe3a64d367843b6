import { continues, OUTSIDE, parseTag, type Scheme, type SpanTag } from "./schemes";

/** Works out from a data set's tags whether they mark spans, and in which scheme. */
export class SchemeDetector {
  private readonly parsed = new Map<string, SpanTag | undefined>();
  /** Spans that open with `B` where IOB1 has no need of it, and those that open with `I`. */
  private openedByB = 0;
  private openedByI = 0;

  add(tags: readonly string[]): void {
    let previous: SpanTag | undefined;
    for (const name of tags) {
      let tag = this.parsed.get(name);
      if (!tag && !this.parsed.has(name)) this.parsed.set(name, (tag = parseTag(name)));
      if (tag?.role === "I" && !(previous && continues(previous, tag))) this.openedByI++;
      if (tag?.role === "B" && (!previous || previous.role === "O" || previous.type !== tag.type))
        this.openedByB++;
      previous = tag;
    }
  }

  /** Tags that keep the others from being read as spans, although most of those have the form. */
  get strays(): string[] {
    const strays = [...this.parsed].filter(([, tag]) => !tag).map(([name]) => name);
    const typed = [...this.parsed.values()].filter((tag) => tag?.type).length;
    return typed > strays.length ? strays : [];
  }

  /** `undefined` unless every tag has the form, so that `I` or `E-mail` among parts of speech is one of them. */
  get scheme(): Scheme | undefined {
    const names = [...this.parsed.keys()].filter((name) => name !== OUTSIDE);
    if (names.some((name) => !this.parsed.get(name))) return undefined;
    const letters = new Set(names.map((name) => name[0]));
    const has = (any: string) => [...any].some((letter) => letters.has(letter));
    // Bare letters may well be parts of speech, unless they always come in the order of spans.
    const bare = names.some((name) => name.length === 1);
    if (bare && !(has("B") && has("IME") && this.openedByI === 0)) return undefined;
    if (has("LU")) return "bilou";
    if (has("M")) return has("B") ? "bmes" : undefined;
    if (has("S") || (has("B") && has("E"))) return "bioes";
    if (has("E")) return has("I") ? "ioe2" : undefined;
    if (has("B")) return this.openedByB >= this.openedByI ? "iob2" : "iob1";
    return has("I") ? "io" : undefined;
  }
}

/** The scheme in which the sentences' tags mark spans, or `undefined` if they mark none. */
export function detectScheme(sentences: Iterable<readonly string[]>): Scheme | undefined {
  const detector = new SchemeDetector();
  for (const tags of sentences) detector.add(tags);
  return detector.scheme;
}
