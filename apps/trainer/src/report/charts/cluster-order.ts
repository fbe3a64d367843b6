/**
 * Orders items so that those with much between them stand together. Groups merge by average linkage, and each
 * merge turns the two groups so that their strongest ties are shortest. `ties` is symmetric. It takes cubic time.
 */
export function clusterOrder(ties: readonly (readonly number[])[]): number[] {
  const groups = ties.map((_, item) => [item]);
  const sumOver = (a: number[], b: number[], weight: (inA: number, inB: number) => number) =>
    a.reduce((sum, x, inA) => b.reduce((sum, y, inB) => sum + ties[x][y] * weight(inA, inB), sum), 0);
  for (;;) {
    let best = { strength: 0, first: 0, second: 0 };
    for (const [second, b] of groups.entries()) {
      for (const [first, a] of groups.slice(0, second).entries()) {
        const strength = sumOver(a, b, () => 1) / (a.length * b.length);
        if (strength > best.strength) best = { strength, first, second };
      }
    }
    if (best.strength === 0) return groups.flat();
    const turns = (group: number[]) => [group, group.toReversed()];
    const [right] = groups.splice(best.second, 1);
    const joins = turns(groups[best.first]).flatMap((a) =>
      turns(right).map((b) => ({
        items: [...a, ...b],
        length: sumOver(a, b, (inA, inB) => a.length - inA + inB),
      })),
    );
    groups[best.first] = joins.reduce((a, b) => (b.length < a.length ? b : a)).items;
  }
}
