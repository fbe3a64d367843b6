import { MARKS, MAX_MARKS } from "./forms";

/** Leads offsets in a rewritten string back to the string that it was made from. */
export class Alignment {
  /** The pieces that changed in length or meaning, in order: where each was, and where it is. */
  private readonly edits: { start: number; end: number; newStart: number; newEnd: number }[] = [];
  private growth = 0;

  /** Notes that the piece from `start` up to `end` of the original became `length` units. */
  replace(start: number, end: number, length: number): void {
    const newStart = start + this.growth;
    this.edits.push({ start, end, newStart, newEnd: newStart + length });
    this.growth += length - (end - start);
  }

  /** A span that starts within a replacement starts where the replaced piece did. */
  startOf(offset: number): number {
    const edit = this.lastEditBefore(offset + 1);
    return !edit ? offset : offset < edit.newEnd ? edit.start : edit.end + offset - edit.newEnd;
  }

  endOf(offset: number): number {
    const edit = this.lastEditBefore(offset);
    return !edit ? offset : edit.end + Math.max(0, offset - edit.newEnd);
  }

  private lastEditBefore(offset: number) {
    let low = 0;
    for (let high = this.edits.length; low < high;) {
      const middle = (low + high) >>> 1;
      if (this.edits[middle].newStart < offset) low = middle + 1;
      else high = middle;
    }
    return low === 0 ? undefined : this.edits[low - 1];
  }
}

// Letters that compose with the one before: Korean vowels and finals in three widths, and Kirat Rai vowels.
const COMPOSING = String.raw`\u1160-\u11ff\u3133\u3135\u3136\u313a-\u313f\u314f-\u3163\uffa3\uffa5\uffa6\uffaa-\uffaf\uffc2-\uffdc\u{16d67}\u{16d68}`;
let clusters: RegExp | undefined;

/** Aligns `text` with its normal form, by normalising each character that is not ASCII, with its marks. */
export function alignCharacters(text: string, normalize: (text: string) => string): Alignment {
  const alignment = new Alignment();
  if (!/[\u0080-\uffff]/.test(text)) return alignment;
  const follower = `[${MARKS}${COMPOSING}]`;
  clusters ??= new RegExp(`[^]${follower}{1,${MAX_MARKS}}|[^\\0-\\x7f]`, "gu");
  const lengths = new Map<string, number>();
  for (const { 0: cluster, index } of text.matchAll(clusters)) {
    let length = lengths.get(cluster);
    if (length === undefined) lengths.set(cluster, (length = normalize(cluster).length));
    if (length !== cluster.length) alignment.replace(index, index + cluster.length, length);
  }
  return alignment;
}
