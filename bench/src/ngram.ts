import { spawnSync } from "node:child_process";
import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { figuresOf, measure, median, type Run, woodchuck, workPath } from "./measure";
import type { Comparison } from "./table";
import { wikiPath } from "./wiki";

const TRAINING_LINES = 211_000;

/** The start of `wiki` to train on, and the rest to test on. */
function splitWiki(): [train: string, test: string] {
  const lines = readFileSync(wikiPath(), "utf8").split(/^/m);
  const [train, test] = [workPath("wiki-train.txt"), workPath("wiki-test.txt")];
  writeFileSync(train, lines.slice(0, TRAINING_LINES).join(""));
  writeFileSync(test, lines.slice(TRAINING_LINES).join(""));
  return [train, test];
}

const inTurn = (...runs: Run[]) => ({
  seconds: runs.reduce((sum, { seconds }) => sum + seconds, 0),
  megabytes: Math.max(...runs.map(({ megabytes }) => megabytes)),
});

/** `query` reads standard input only. */
const query = (model: string, text: string, detail: "sentence" | "summary") =>
  measure("sh", ["-c", 'exec query -v "$0" "$1" < "$2"', detail, model, text]);

const perplexityIn = ({ stdout }: Run) => Number(/including OOVs:\s*(\S+)/.exec(stdout)?.[1]);

/** The mean of the log-probabilities that `pattern` finds. */
function meanOf({ stdout }: Run, pattern: RegExp): number {
  const scores = stdout.match(pattern)?.map(Number) ?? [];
  return scores.reduce((sum, score) => sum + score, 0) / scores.length;
}

/** A 5-gram model of `wiki`, beside KenLM's `lmplz`, `build_binary` and `query`. */
export function* ngram(): Generator<Comparison> {
  const [train, test] = splitWiki();
  const [model, bounded, arpa, binary] = ["wck", "bounded.wck", "arpa", "klm"].map((end) =>
    workPath(`5gram.${end}`),
  );
  const learn = (...flags: string[]) =>
    woodchuck("train", "ngram", train, "--order", "5", "--tokenizer", "whitespace", ...flags);
  const perplexityOf = (path: string) => figuresOf(woodchuck("eval", path, test, "--json")).perplexity;
  const megabytesOf = (path: string) => statSync(path).size / 1e6;

  const trained = learn("-o", model);
  const within = learn("-o", bounded, "--memory", "500M");
  const exported = woodchuck("export", model, "--format", "arpa", "-o", arpa);
  const opened = median(() => woodchuck("inspect", model));
  const quality = perplexityOf(model);
  if (["lmplz", "build_binary", "query"].some((tool) => spawnSync(tool).error)) {
    const seconds = [trained, within, exported, opened].map((run) => run.seconds.toFixed(2)).join(", ");
    console.error(
      `KenLM is not on the PATH. Training, training in 500M, export and opening took ${seconds} s.`,
    );
    return rmSync(arpa);
  }

  const lmplz = measure("lmplz", [
    "-o",
    "5",
    "-S",
    "2G",
    "-T",
    workPath(""),
    "--text",
    train,
    "--arpa",
    arpa,
  ]);
  const built = measure("build_binary", [arpa, binary]);
  rmSync(arpa);
  const theirs = { ...inTurn(lmplz, built), quality: perplexityIn(query(binary, test, "summary")) };
  const training = { peer: "lmplz + build_binary", metric: "perplexity", theirs };
  yield { ...training, job: "5-gram, wiki", ours: { ...trained, quality } };
  yield { ...training, job: "5-gram in 500M", ours: { ...within, quality: perplexityOf(bounded) } };
  yield {
    ...training,
    job: "5-gram to ARPA",
    peer: "lmplz",
    ours: { ...inTurn(trained, exported), quality },
    theirs: { ...lmplz, quality: theirs.quality },
  };
  yield {
    job: "open the 5-gram",
    peer: "query",
    metric: "file MB",
    ours: { ...opened, quality: megabytesOf(model) },
    theirs: { ...query(binary, "/dev/null", "summary"), quality: megabytesOf(binary) },
  };
  for (const [job, text] of [
    ["score wiki", wikiPath()],
    ["score held-out wiki", test],
  ]) {
    const predicted = median(() => woodchuck("predict", model, text, "--no-charge-spelling"));
    const queried = median(() => query(binary, text, "sentence"));
    yield {
      job,
      peer: "query",
      metric: "log₁₀ p a line",
      ours: { ...predicted, quality: meanOf(predicted, /^\S+/gm) },
      theirs: { ...queried, quality: meanOf(queried, /(?<=Total: )\S+/g) },
    };
  }
}
