import { ExternalSorter } from "../../sorting/external-sort";
import { blocksOf } from "../../sorting/shelf";
import type { WordRange } from "../../sorting/word-ranges";
import type { Counter } from "../../workspace/workspace";
import type { CooccurrenceJob, CountedRows } from "./job";
import { recordsFor } from "./records";
import { RowWriter } from "./row-blocks";
import { RowTally } from "./row-tally";

/** One thread's work: it counts the rows of a range of words, and reuses its memory for the next. */
export const rowCounter: Counter<CooccurrenceJob, WordRange, CountedRows> = {
  worker: "#cooccurrence-worker",
  start(job, shelf, openRunShelf) {
    const records = recordsFor(job.surroundings);
    const sorter = new ExternalSorter(records, job.capacity, openRunShelf);
    const tally = new RowTally(job.columnCount, records.weights, new RowWriter(shelf));
    const drain = () => {
      for (const sorted of sorter.drain()) tally.add(sorted);
    };
    return (range) => {
      tally.start(range);
      try {
        for (const block of blocksOf(job.text, shelf)) {
          records.add(block, range, sorter);
          // A word frequent enough to have a range to itself is in order already, and need not pile up.
          if (range.to - range.from === 1) drain();
        }
        drain();
        return tally.finish();
      } finally {
        sorter.clear();
      }
    };
  },
};
