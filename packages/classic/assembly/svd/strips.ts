// A sparse matrix is cut into strips of neighbouring columns, so that a product reads one small part of
// its dense factor at a time. Each strip is compressed sparse rows, with `rowCount` + 1 starts of its own.

/** An entry is a column and then a value. */
export const ENTRY_BYTES: usize = 8;

export function startsOf(strip: usize, rowCount: usize, rowStarts: usize): usize {
  return rowStarts + 4 * strip * (rowCount + 1);
}

/** The entries of the rows before `row`, in all strips. */
export function entriesBefore(row: usize, rowCount: usize, strips: usize, rowStarts: usize): usize {
  let count: usize = 0;
  for (let strip: usize = 0; strip < strips; strip++) {
    const starts = startsOf(strip, rowCount, rowStarts);
    count += load<usize>(starts + 4 * row) - load<usize>(starts);
  }
  return count;
}

/** Writes a range of the strips of a matrix's transpose, each by a counting sort of `stripWidth` rows. */
export function transpose(
  from: usize,
  to: usize,
  rowCount: usize,
  strips: usize,
  rowStarts: usize,
  entries: usize,
  stripWidth: usize,
  columnCount: usize,
  newRowStarts: usize,
  newEntries: usize,
): void {
  // Tasks are taken from the last, and the first strip is the fullest.
  const last = (rowCount - 1) / stripWidth;
  for (let task = from; task < to; task++) {
    const first = (last - task) * stripWidth;
    const end = min(first + stripWidth, rowCount);
    const newStarts = startsOf(last - task, columnCount, newRowStarts);
    // A column's count, and then its next free place, lie where its end will be.
    const places = newStarts + 4;
    memory.fill(places, 0, 4 * columnCount);
    for (let strip: usize = 0; strip < strips; strip++) {
      const starts = startsOf(strip, rowCount, rowStarts);
      for (let at = load<usize>(starts + 4 * first), stop = load<usize>(starts + 4 * end); at < stop; at++)
        increase(places + 4 * load<usize>(entries + at * ENTRY_BYTES));
    }
    let place = entriesBefore(first, rowCount, strips, rowStarts);
    store<usize>(newStarts, place);
    for (let column: usize = 0; column < columnCount; column++) {
      const count = load<usize>(places + 4 * column);
      store<usize>(places + 4 * column, place);
      place += count;
    }
    for (let strip: usize = 0; strip < strips; strip++) {
      const starts = startsOf(strip, rowCount, rowStarts);
      for (let row = first; row < end; row++) {
        for (
          let at = load<usize>(starts + 4 * row), stop = load<usize>(starts + 4 * row, 4);
          at < stop;
          at++
        ) {
          const entry = entries + at * ENTRY_BYTES;
          const moved = newEntries + increase(places + 4 * load<usize>(entry)) * ENTRY_BYTES;
          store<usize>(moved, row);
          store<f32>(moved, load<f32>(entry, 4), 4);
        }
      }
    }
  }
}

/** Adds 1 to a counter, and returns what it held. */
function increase(counter: usize): usize {
  const held = load<usize>(counter);
  store<usize>(counter, held + 1);
  return held;
}
