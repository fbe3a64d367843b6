import { compareKeys, type RecordLayout } from "./radix-sort";

/** Sorted records, in blocks that are not empty. */
export type Run = Iterator<Int32Array, void>;

/** A run, and its next record. */
interface Head {
  readonly run: Run;
  block: Int32Array;
  at: number;
}

/** Merges runs into one, a `buffer` at a time. */
export function* mergeRuns(
  runs: readonly Run[],
  layout: RecordLayout,
  buffer: Int32Array,
): Generator<Int32Array, void> {
  const heap = runs.map((run): Head => ({ run, block: buffer, at: 0 })).filter(nextBlock);
  for (let parent = (heap.length >> 1) - 1; parent >= 0; parent--) sink(heap, parent, layout.keyWidth);
  while (heap.length > 0) yield buffer.subarray(0, takeLeast(heap, layout, buffer));
}

function takeLeast(heap: Head[], { width, keyWidth }: RecordLayout, buffer: Int32Array): number {
  let length = 0;
  while (length < buffer.length && heap.length > 0) {
    const least = heap[0];
    for (let column = 0; column < width; column++) buffer[length++] = least.block[least.at++];
    if (least.at === least.block.length && !nextBlock(least)) {
      heap[0] = heap[heap.length - 1];
      heap.pop();
    }
    sink(heap, 0, keyWidth);
  }
  return length;
}

function nextBlock(head: Head): boolean {
  const { done, value } = head.run.next();
  if (done) return false;
  head.block = value;
  head.at = 0;
  return true;
}

const precedes = (a: Head, b: Head, keyWidth: number) =>
  compareKeys(a.block, a.at, b.block, b.at, keyWidth) < 0;

/** Restores a binary heap whose entry at `parent` may be too great. */
function sink(heap: Head[], parent: number, keyWidth: number): void {
  for (let child = 2 * parent + 1; child < heap.length; parent = child, child = 2 * child + 1) {
    if (child + 1 < heap.length && precedes(heap[child + 1], heap[child], keyWidth)) child++;
    const head = heap[parent];
    if (!precedes(heap[child], head, keyWidth)) return;
    heap[parent] = heap[child];
    heap[child] = head;
  }
}
