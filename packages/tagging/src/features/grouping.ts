/** A stable counting sort. Group `g` has the `members` from `groupStarts[g]` up to `groupStarts[g + 1]`. */
export function groupBy(
  groups: Int32Array,
  groupCount: number,
): { groupStarts: Int32Array; members: Int32Array } {
  const groupStarts = new Int32Array(groupCount + 1);
  for (let item = 0; item < groups.length; item++) groupStarts[groups[item] + 1]++;
  for (let group = 0; group < groupCount; group++) groupStarts[group + 1] += groupStarts[group];
  const next = groupStarts.slice();
  const members = new Int32Array(groups.length);
  for (let item = 0; item < groups.length; item++) members[next[groups[item]]++] = item;
  return { groupStarts, members };
}
