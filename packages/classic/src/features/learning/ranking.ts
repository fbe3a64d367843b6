/**
 * For each block, the features to keep, commonest first. Together they are the `limit` commonest of
 * those in `minCount` texts or more. Equals keep their order, so an n-gram's prefix comes before it.
 */
export function commonest(frequencies: readonly Int32Array[], limit: number, minCount: number): Int32Array[] {
  const histograms = frequencies.map(histogramOf);
  const highest = Math.max(0, ...histograms.map(({ length }) => length - 1));
  const totals = frequencies.map(() => 0);
  // A counting sort: each frequency gets a run of places in each block, while there is room.
  const places = histograms.map(({ length }) => new Int32Array(length));
  for (let frequency = highest, room = limit; frequency >= 0; frequency--) {
    histograms.forEach((histogram, block) => {
      if (frequency >= histogram.length) return;
      histogram[frequency] = frequency < minCount ? 0 : Math.min(room, histogram[frequency]);
      places[block][frequency] = totals[block];
      totals[block] += histogram[frequency];
      room -= histogram[frequency];
    });
  }
  return frequencies.map((own, block) => {
    const kept = new Int32Array(totals[block]);
    const [left, next] = [histograms[block], places[block]];
    for (let feature = 0; feature < own.length; feature++)
      if (left[own[feature]]-- > 0) kept[next[own[feature]]++] = feature;
    return kept;
  });
}

function histogramOf(frequencies: Int32Array): Int32Array {
  let highest = 0;
  for (let at = 0; at < frequencies.length; at++) highest = Math.max(highest, frequencies[at]);
  const histogram = new Int32Array(highest + 1);
  for (let at = 0; at < frequencies.length; at++) histogram[frequencies[at]]++;
  return histogram;
}
