import { type Controls, ProgressMeter } from "@woodchuck/core";
import { ExternalSorter } from "../../sorting/external-sort";
import { blocksOf, type Column } from "../../sorting/shelf";
import { countRanges, splitWords } from "../../sorting/word-ranges";
import type { Budget, Workspace } from "../../workspace/workspace";
import type { Surroundings } from "./job";
import { recordsFor } from "./records";
import { type RowBlock, rowsOf } from "./row-blocks";
import { rowCounter } from "./row-counter";

/** A text on the shelf, ready to count. */
export interface ShelvedText {
  readonly surroundings: Surroundings;
  readonly text: Column;
  /** About how many records each word will take. */
  readonly loads: Float64Array;
  /** How often each context occurs, unless the contexts are the words themselves. */
  readonly columnTotals?: Float64Array;
}

/** How often each word, a row, occurs with each context, a column. It lasts as long as its workspace. */
export interface Cooccurrences {
  readonly rowCount: number;
  readonly columnCount: number;
  /** The counts that are not zero. */
  readonly entryCount: number;
  /** Whether the columns are the words too. Both halves are stored. */
  readonly symmetric: boolean;
  readonly rowTotals: Float64Array;
  readonly columnTotals: Float64Array;
  /** All the rows in order, some 65,000 entries at a time. A block lasts until the next is drawn. */
  blocks(): Generator<RowBlock, void>;
  readonly blockCount: number;
  /** Any block, in shared or fresh memory, so that it can be posted to a thread. Do not change it. */
  block(index: number): RowBlock;
}

/** Work is measured in the integers of the records. Less than this is done before a thread has started. */
const WORK_PER_THREAD = 8_000_000;
/** Small ranges sort in the cache and share out evenly, but each costs a scan of the text. */
const WORK_PER_RANGE = 2_000_000;
const USUAL_RANGES = 24;
/** Past this, spilling is cheaper than yet more scans. */
const MAX_RANGES = 256;

/** Counts in bounded memory. Rows share nothing, so each range of words is a task, and the results are simply joined. */
export async function countCooccurrences(
  { surroundings, text, loads, columnTotals }: ShelvedText,
  workspace: Workspace,
  budget: Budget,
  controls: Controls,
): Promise<Cooccurrences> {
  const layout = recordsFor(surroundings);
  const records = Math.max(
    1,
    loads.reduce((sum, load) => sum + load, 0),
  );
  const work = records * layout.width;
  const threads = Math.min(budget.threads, Math.ceil(work / WORK_PER_THREAD));
  const room = ExternalSorter.capacityIn(budget.sortBytes / threads, layout);
  const rangeCount = Math.max(
    Math.min(Math.ceil(work / WORK_PER_RANGE), Math.max(USUAL_RANGES, 2 * threads)),
    Math.min(Math.ceil((1.5 * records) / room), MAX_RANGES),
  );
  const ranges = splitWords(loads, records / rangeCount);
  const capacity = Math.min(room, Math.ceil(Math.max(1, ...ranges.map((range) => range.load))));

  const rowCount = loads.length;
  const columnCount = columnTotals?.length ?? rowCount;
  const meter = new ProgressMeter(controls, "counting co-occurrences", "contexts", records);
  const job = { surroundings, text, columnCount, capacity };
  const parts = await countRanges(await workspace.startCounters(rowCounter, job, threads), ranges, meter);

  const { shelf } = workspace;
  const shelved = parts.flatMap((part) => part.blocks);
  const rowTotals = new Float64Array(rowCount);
  parts.forEach((part, index) => rowTotals.set(part.totals, ranges[index].from));
  return {
    rowCount,
    columnCount,
    entryCount: parts.reduce((sum, part) => sum + part.entryCount, 0),
    symmetric: !columnTotals,
    rowTotals,
    columnTotals: columnTotals ?? rowTotals,
    *blocks() {
      for (const packed of blocksOf(shelved, shelf)) yield rowsOf(packed);
    },
    blockCount: shelved.length,
    block: (index) => rowsOf(shelf.get(shelved[index], new Int32Array(shelved[index].length))),
  };
}
