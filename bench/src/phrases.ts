import { readFileSync } from "node:fs";
import { median, python, woodchuck, workPath } from "./measure";
import type { Comparison } from "./table";
import { wikiPath } from "./wiki";

const namesIn = (list: string) => new Set(list.match(/^[^\t\n]+/gm));

/** Both learn two rounds by NPMI. The score is the share of all the phrases found that both find. */
export function* phrases(): Generator<Comparison> {
  const [wiki, listed] = [wikiPath(), workPath("gensim-phrases.txt")];
  const ours = median(() => woodchuck("phrases", wiki, "--tokenizer", "whitespace"));
  const theirs = python("gensim_phrases", [wiki, listed]);
  const [found, expected] = [ours.stdout, readFileSync(listed, "utf8")].map(namesIn);
  const shared = [...found].filter((phrase) => expected.has(phrase)).length;
  console.error(`${found.size} phrases; gensim finds ${expected.size}, and both ${shared}.`);
  yield {
    job: "learn phrases, wiki",
    peer: "gensim",
    metric: "agreement",
    ours: { ...ours, quality: shared / (found.size + expected.size - shared) },
    theirs: { ...theirs, quality: 1 },
  };
}
