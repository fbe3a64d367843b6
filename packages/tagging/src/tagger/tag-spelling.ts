import type { TagSet } from "../corpus/tag-set";
import { type Span, spansOfParsed, spell, tagsOf } from "../spans/schemes";

/** Turns the tags that a model learned into those of its data. */
export class TagSpelling {
  /** For each learned tag, all those that the data spells the same, as IOB2 does `B` and `S`. */
  readonly alike: readonly (readonly number[])[];
  private readonly names: readonly string[];
  /** Whether a tag's spelling depends on its neighbours. */
  private readonly needsContext: boolean;

  constructor(private readonly tagSet: TagSet) {
    const { schemes, spanTags } = tagSet;
    const converts = schemes !== undefined && schemes.data !== schemes.learned;
    this.names = converts ? spanTags.map((tag) => spell(tag, schemes.data)) : tagSet.names;
    const marksBothEnds = ["bioes", "bilou", "bmes"].includes(schemes?.learned ?? "");
    this.needsContext = converts && (!marksBothEnds || schemes.data === "iob1");
    const groups = new Map<string, number[]>(this.names.map((name) => [name, []]));
    this.names.forEach((name, tag) => groups.get(name)?.push(tag));
    this.alike = this.names.map((name) => groups.get(name) ?? []);
  }

  spans(path: Int32Array, length: number): Span[] {
    const { schemes, spanTags } = this.tagSet;
    if (!schemes) return [];
    const tags = [];
    for (let word = 0; word < length; word++) tags.push(spanTags[path[word]]);
    return spansOfParsed(tags);
  }

  tags(path: Int32Array, length: number): string[] {
    const { schemes } = this.tagSet;
    if (schemes && this.needsContext) return tagsOf(this.spans(path, length), length, schemes.data);
    const tags = new Array<string>(length);
    for (let word = 0; word < length; word++) tags[word] = this.names[path[word]];
    return tags;
  }
}
