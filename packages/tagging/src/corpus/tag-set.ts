import { LimitError } from "@woodchuck/core";
import { continues, mayFollow, parseTag, type Scheme, type SpanTag } from "../spans/schemes";

/** A lattice has a score for each pair of tags. */
export const MAX_TAGS = 4096;

/** How tags mark spans: in the data, and inside the model. */
export interface Schemes {
  readonly data: Scheme;
  readonly learned: Scheme;
}

/** The tags that a model learns. Spans are held in one scheme, whatever the data's was. */
export class TagSet {
  readonly size: number;
  /**
   * (size + 1) × (size + 1): 1 where the column's tag may follow the row's. The last row is the start of a
   * sentence, and the last column its end.
   */
  readonly mayFollow: Uint8Array;
  /** The role and type of each tag. Empty unless they mark spans. */
  readonly spanTags: readonly SpanTag[];
  private readonly ids: ReadonlyMap<string, number>;

  constructor(
    readonly names: readonly string[],
    readonly schemes?: Schemes,
  ) {
    const size = (this.size = names.length);
    if (size > MAX_TAGS)
      throw new LimitError(
        `the data has ${size} different tags, and the limit is ${MAX_TAGS}; check \`tagColumn\``,
      );
    this.ids = new Map(names.map((name, id) => [name, id]));
    const tags = (this.spanTags = schemes ? names.flatMap((name) => parseTag(name) ?? []) : []);
    this.mayFollow = new Uint8Array((size + 1) ** 2).fill(1);
    if (!schemes) return;
    for (let from = 0; from <= size; from++)
      for (let to = 0; to <= size; to++)
        this.mayFollow[from * (size + 1) + to] = Number(isLegal(schemes, tags.at(from), tags.at(to)));
  }

  nameOf(id: number): string {
    return this.names[id];
  }

  /** The id of a tag, or −1. */
  idOf(name: string): number {
    return this.ids.get(name) ?? -1;
  }
}

function isLegal({ data, learned }: Schemes, previous?: SpanTag, next?: SpanTag): boolean {
  if (!mayFollow(learned, previous, next)) return false;
  if (data !== "io" || learned === "io" || !previous || !next) return true;
  // The answer could not show where one span ends and the next of its type begins.
  return (
    previous.role === "O" || next.role === "O" || previous.type !== next.type || continues(previous, next)
  );
}
