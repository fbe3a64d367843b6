import type { Run } from "./measure";

export interface Result extends Pick<Run, "seconds" | "megabytes"> {
  readonly quality: number;
}

export interface Comparison {
  readonly job: string;
  readonly peer: string;
  readonly metric: string;
  readonly ours: Result;
  readonly theirs: Result;
}

export const HEADER = [
  "| Job | Peer | Seconds | Speed-up | Peak MB | Memory ratio | Metric | Score | Score ratio |",
  "| --- | --- | --- | --- | --- | --- | --- | --- | --- |",
].join("\n");

/** A Markdown row. Each pair is Woodchuck's figure and then the peer's. */
export function rowOf({ job, peer, metric, ours, theirs }: Comparison): string {
  // Memory is not known for a job that runs in the benchmark's own process.
  const known = (key: keyof Result, text: string) => (Number.isNaN(ours[key]) ? "–" : text);
  const pair = (key: keyof Result, digits: number) =>
    known(key, `${ours[key].toFixed(digits)} / ${theirs[key].toFixed(digits)}`);
  const ratio = (key: keyof Result) => known(key, (ours[key] / theirs[key]).toFixed(2));
  const speedUp = `${(theirs.seconds / ours.seconds).toFixed(1)}×`;
  return `| ${[job, peer, pair("seconds", 2), speedUp, pair("megabytes", 0), ratio("megabytes"), metric, pair("quality", 3), ratio("quality")].join(" | ")} |`;
}
