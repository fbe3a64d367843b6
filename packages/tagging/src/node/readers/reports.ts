const SHOWN = 3;

/** Counts the faults that reading works round, to report each kind once with its first few places. */
export class Reports {
  private readonly kinds = new Map<string, { count: number; places: string[] }>();

  add(kind: string, place: string): void {
    const found = this.kinds.get(kind) ?? { count: 0, places: [] };
    this.kinds.set(kind, found);
    if (found.count++ < SHOWN) found.places.push(place);
  }

  tell(note: (message: string) => void): void {
    for (const [kind, { count, places }] of this.kinds)
      note(`${kind}: ${count} (${places.join("; ")}${count > SHOWN ? "; ..." : ""})`);
  }
}
