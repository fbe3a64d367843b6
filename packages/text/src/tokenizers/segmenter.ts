import { IntList, OptionError } from "@woodchuck/core";
import { classAt, UNSPACED } from "./characters";
import { stringScanner } from "./offsets";
import type { Scanner } from "./scanner";
import { scanWords } from "./words";

/** `Intl.Segmenter` takes quadratic time on a long string, so it is given this many characters at once. */
const WINDOW = 512;
/** Words this near the end of a window may depend on what follows, and are left to the next one. */
const OVERLAP = 64;

/** Like `scanWords`, but the runtime's dictionaries find the words of scripts that have no spaces. */
export function segmenterScanner(): Scanner {
  if (typeof Intl.Segmenter !== "function")
    throw new OptionError("the segmenter tokenizer needs Intl.Segmenter, which this runtime lacks");
  // The script picks the dictionary. A fixed locale keeps the machine's own out of the result.
  const segmenter = new Intl.Segmenter("en", { granularity: "word" });
  const scanRun = stringScanner((run, spans) => splitRun(segmenter, run, spans));
  const pieces = new IntList();
  return (bytes, start, end, spans) => {
    pieces.clear();
    scanWords(bytes, start, end, pieces);
    const { items, length } = pieces;
    const isUnspaced = (piece: number) => classAt(bytes, items[piece]) === UNSPACED;
    for (let first = 0, next = 2; first < length; first = next, next += 2) {
      if (isUnspaced(first))
        while (next < length && items[next] === items[next - 1] && isUnspaced(next)) next += 2;
      if (next > first + 2) scanRun(bytes, items[first], items[next - 1], spans);
      else {
        spans.push(items[first]);
        spans.push(items[first + 1]);
      }
    }
  };
}

function splitRun(segmenter: Intl.Segmenter, run: string, spans: IntList): void {
  for (let at = 0; at < run.length;) {
    const windowStart = at;
    // A window does not end within a surrogate pair.
    const windowEnd = at + WINDOW + ((run.codePointAt(at + WINDOW - 1) ?? 0) > 0xffff ? 1 : 0);
    const settled = windowEnd < run.length ? windowEnd - OVERLAP : run.length;
    for (const { segment } of segmenter.segment(run.slice(windowStart, windowEnd))) {
      if (at > windowStart && at + segment.length > settled) break;
      spans.push(at);
      spans.push((at += segment.length));
    }
  }
}
