import { type Controls, LimitError, ProgressMeter, type TokenVocabulary } from "@woodchuck/core";
import { ExternalSorter } from "../../sorting/external-sort";
import { countRanges, splitWords } from "../../sorting/word-ranges";
import type { Budget, Workspace } from "../../workspace/workspace";
import type { Counts, CountJob, OrderCounts } from "./job";
import { rangeCounter } from "./range-counter";
import { shelveText } from "./text";
import { WindowLayout } from "./windows";

const MAX_TOKENS = 2 ** 31 - 2;
/** Less text than this is counted before a thread has started. */
const TOKENS_PER_THREAD = 600_000;
/** Small ranges sort in the cache and share out evenly, but each costs a scan of the text. */
const TOKENS_PER_RANGE = 250_000;
const MAX_RANGES = 16;

const sum = (numbers: Iterable<number>) => [...numbers].reduce((total, number) => total + number, 0);

/**
 * Counts the n-grams of marked text. N-grams with different first words share nothing, so each range
 * of words is a task, and the ranges' counts are simply joined.
 */
export async function countNgrams(
  marked: Iterable<Int32Array>,
  vocabulary: TokenVocabulary,
  rules: Pick<CountJob, "order" | "lowerCounts" | "prune">,
  workspace: Workspace & Budget,
  controls: Controls,
): Promise<Counts> {
  const { size: vocabularySize, startId, endId } = vocabulary;
  const { text, frequencies } = shelveText(marked, vocabulary, rules.order, workspace.shelf);
  const tokens = sum(frequencies);
  if (tokens > MAX_TOKENS) throw new LimitError(`an n-gram model counts at most ${MAX_TOKENS} tokens`);

  const threads = Math.min(workspace.threads, Math.ceil(tokens / TOKENS_PER_THREAD));
  const rangeCount = Math.min(Math.ceil(tokens / TOKENS_PER_RANGE), Math.max(MAX_RANGES, 2 * threads));
  const ranges = splitWords(frequencies, tokens / rangeCount);
  const capacity = Math.min(
    Math.max(...ranges.map((range) => range.load)),
    ExternalSorter.capacityIn(workspace.sortBytes / threads, new WindowLayout(rules.order, vocabularySize)),
  );

  const meter = new ProgressMeter(controls, "counting n-grams", "tokens", tokens);
  const job = { ...rules, vocabularySize, startId, endId, text, capacity };
  const parts = await countRanges(await workspace.startCounters(rangeCounter, job, threads), ranges, meter);
  const [root, ...orders] = parts[0].map((_, order) => joined(parts.map((part) => part[order])));
  const total = sum(root.totals.map((block) => workspace.shelf.get(block, new Int32Array(1))[0]));
  return [{ ...root, totals: [Int32Array.of(total)], sizes: [Int32Array.of(vocabularySize)] }, ...orders];
}

function joined(parts: readonly OrderCounts[]): OrderCounts {
  return {
    keys: parts.flatMap((part) => part.keys),
    counts: parts.flatMap((part) => part.counts),
    totals: parts.flatMap((part) => part.totals),
    sizes: parts.flatMap((part) => part.sizes),
    countsOfCounts: parts[0].countsOfCounts.map((_, k) => sum(parts.map((part) => part.countsOfCounts[k]))),
  };
}
