import { ExternalSorter } from "../../sorting/external-sort";
import { blocksOf } from "../../sorting/shelf";
import type { Counter } from "../../workspace/workspace";
import type { Counts, CountJob } from "./job";
import type { WordRange } from "../../sorting/word-ranges";
import { Tally } from "./tally";
import { addWindows, WindowLayout } from "./windows";

/** One thread's work: it counts the n-grams that start with a word in a range, and reuses its memory for the next. */
export const rangeCounter: Counter<CountJob, WordRange, Counts> = {
  worker: "#ngram-worker",
  start(job, shelf, openRunShelf) {
    const layout = new WindowLayout(job.order, job.vocabularySize);
    const sorter = new ExternalSorter(layout, job.capacity, openRunShelf);
    const tally = new Tally(job, layout, shelf);
    return (range) => {
      try {
        for (const block of blocksOf(job.text, shelf)) addWindows(block, range, layout, sorter);
        return tally.count(range, sorter.drain());
      } finally {
        sorter.clear();
      }
    };
  },
};
