import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { expect, it, vi } from "vitest";
import { scratchFolder } from "#testing";
import type { Leaderboard } from "../src/experiment/leaderboard";
import { BIN, failure, woodchuck } from "./woodchuck";

const { folder, path, write } = scratchFolder();
const run = (...args: string[]) => woodchuck(["run", ...args], { cwd: folder });
const resultOf = (stdout: string) => JSON.parse(stdout) as Leaderboard & { trained: number; failed: number };

const weather = (...rows: string[]) => `text,label\n${rows.join("\n")}\n`;
write("train.csv", weather("sun sun rain,dry", "sun and heat,dry", "rain rain sun,wet", "rain and mud,wet"));
write("dev.csv", weather("sun heat,dry", "rain mud,wet"));
write("test.csv", weather("sun,wet", "rain,wet"));
write("train.txt", "red fox runs\nred hen sits\nold fox sits\n".repeat(5));
write("dev.txt", "old hen runs\nred owl sits\n");
const DATA = "data: { train: train.csv, dev: dev.csv, test: test.csv }";

function start(...args: string[]) {
  const child = spawn(process.execPath, [BIN, "run", ...args], { cwd: folder });
  const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")]);
  const trialProcess = () =>
    vi.waitFor(
      () => parseInt(execFileSync("pgrep", ["-P", String(child.pid)], { encoding: "utf8" })),
      20_000,
    );
  return {
    child,
    trialProcess,
    ended: ended.then(([stdout, stderr]) => ({ stdout, stderr, status: child.exitCode })),
  };
}

it("ranks on dev data, tests the winners, and retrains only what a change reaches", () => {
  const study = (sizes: string) =>
    write(
      "study.yaml",
      `${DATA}
models:
  nb: { sweep: { alpha: [2, 1] } }
  pieces: { kind: bpe, data: train.txt, sweep: { vocabSize: ${sizes} } }
  ngram: { data: { train: train.txt, dev: dev.txt, test: false }, sweep: { tokenizer: [words, pieces] }, metric: perplexity }
`,
    );
  const again = () => resultOf(run("study.yaml", "--json", "--jobs", "1").stdout);
  const toTrain = () =>
    run("study.yaml", "--dry-run")
      .stdout.match(/^train +\w+/gm)
      ?.map((line) => line.split(/ +/)[1]);
  study("[260, 265]");
  const first = again();
  const [classifiers, , language] = first.tables;
  expect(
    classifiers.rows.map(({ settings, dev, test }) => [settings, dev?.accuracy, test?.accuracy]),
  ).toEqual([
    [{ alpha: 2 }, 1, 0.5],
    [{ alpha: 1 }, 1, undefined],
  ]);
  expect([language.metric, language.notes[0]]).toEqual([
    "bitsPerByte",
    expect.stringMatching(/cannot be compared/),
  ]);
  const bits = language.rows.map(({ dev }) => Number(dev?.bitsPerByte));
  expect(bits).toEqual(bits.toSorted((a, b) => a - b));
  expect(
    woodchuck(["eval", path("study.runs/best/nb.wck"), path("test.csv"), "--json"]).json(),
  ).toMatchObject(classifiers.rows[0].test ?? { missing: true });
  expect([first.trained, again()]).toEqual([7, { ...first, trained: 0, reused: 7 }]);

  appendFileSync(path("test.csv"), "mud,wet\n");
  const retested = again();
  expect([retested.trained, retested.tables[0].rows[0].test?.examples]).toEqual([0, 3]);
  study("[260, 270]");
  appendFileSync(path("dev.txt"), "red hen\n");
  expect(toTrain()).toEqual(["pieces", "ngram"]);
  study("[260, 265]");
  appendFileSync(path("train.csv"), "dry heat,dry\n");
  expect(toTrain()).toEqual(["nb", "nb"]);
});

it("sweeps on one file, with shares that no model trains on", () => {
  const rows = Array.from(
    { length: 50 },
    (_, at) => `${at % 5 ? "sun" : "rain"} w${at};${at % 5 ? "dry" : "wet"};x`,
  );
  write("one.csv", ["Note;Sky;Other", ...rows, ...rows].join("\n"));
  const study = (dev: string) => {
    write(
      "one.yaml",
      `data: { train: one.csv, dev: ${dev}, test: 10% }
models:
  nb: { options: &columns { textColumn: Note, labelColumn: Sky }, sweep: { alpha: [1, 2] } }
  svm: { options: { <<: *columns, featureModel: nb } }
`,
    );
    return resultOf(run("one.yaml", "--json", "--jobs", "1").stdout);
  };
  const first = study("0.2");
  expect(first).toMatchObject({ trained: 4, tables: [{ dev: "20% of one.csv", test: "10% of one.csv" }] });
  const [best] = first.tables[0].rows;
  expect([best.dev?.examples, best.test?.examples]).toEqual([20, 10]);
  expect(first.tables[0].notes.join()).not.toMatch(/also has/);
  expect(JSON.parse(readFileSync(path(`one.runs/${best.run}/run.json`), "utf8"))).toMatchObject({
    datasheet: { examples: 70 },
    data: { shares: { dev: 0.2, test: 0.1 } },
  });
  expect(study("20%")).toEqual({ ...first, trained: 0, reused: 4 });
  expect(study("0.3").trained).toBe(4);
});

it("says when held-out examples are in the training data too", () => {
  write("seen.csv", weather("Sun and  heat,dry", "mud,wet"));
  write("seen.yaml", "data: { train: train.csv, dev: dev.csv, test: seen.csv }\nmodels: { nb: }");
  expect(run("seen.yaml").stdout.match(/also has .*/g)).toEqual([
    "also has 1 of the 2 test examples, which flatters the test scores",
  ]);
});

it("says why models are ranked apart, or not at all", () => {
  write("apart.yaml", `${DATA}\nmodels: { nb: {}, other: { kind: nb, options: { labelColumn: 2 } } }`);
  expect(run("apart.yaml").stdout.match(/.*ranked apart.*/g)).toEqual([
    "note: other is ranked apart from nb, as they differ in labelColumn",
  ]);
  write("apart.yaml", "data: { train: train.csv, test: test.csv }\nmodels: { nb: {}, other: { kind: nb } }");
  expect(run("apart.yaml", "--report", "apart.html").stdout).toContain("note: these are not ranked");
  expect(readFileSync(path("apart.html"), "utf8")).not.toContain("Not scored");
});

it("opens a report with its one leaderboard, before the models that only feed it", () => {
  write(
    "fed.yaml",
    "data: { train: train.txt, dev: dev.txt }\nmodels: { bpe: {}, ngram: { options: { tokenizer: bpe } } }",
  );
  run("fed.yaml", "--report", "fed.html");
  expect(readFileSync(path("fed.html"), "utf8").match(/Leaderboard[ \d]*|Not scored/)?.[0]).toBe(
    "Leaderboard",
  );
});

it("names no winners when every trial failed", () => {
  write("none.yaml", "data: { train: dev.csv, dev: 0.1 }\nmodels: { nb: }");
  const { stdout, stderr } = run("none.yaml", "-q");
  expect(stdout).toMatch(/1 failed\n$/);
  expect(stderr).toBe("woodchuck: nb failed: there are too few examples to hold some out: 2\n");
});

it("reports a failed trial, goes on with the others, and keeps formulas as text", () => {
  write("bad.csv", "text,label\n");
  write(
    "faults.yaml",
    `${DATA}
models:
  bad: { kind: nb, data: bad.csv }
  fed: { kind: nb, options: { featureModel: bad } }
  nb: { options: { negation: true }, sweep: { negators: ["=1+1"] } }
`,
  );
  const { status, stdout, stderr } = run("faults.yaml", "--csv", "-q", "--jobs", "1");
  expect(status).toBe(1);
  expect(stderr).toMatch(/^woodchuck: bad failed: .*\nwoodchuck: fed failed: it needs bad, which failed\n$/);
  expect(stdout).toContain("\n1,1,nb,nb,true,accuracy,1,");
  expect(stdout).toContain(",'=1+1,");
  expect(readFileSync(path("faults.runs/leaderboard.csv"), "utf8")).toBe(stdout);
});

it("gives two runs on one folder the same leaderboard, and each trial one folder", async () => {
  write("twice.yaml", `${DATA}\nmodels: { nb: { sweep: { alpha: [1, 2, 3, 4] } } }`);
  const runs = await Promise.all(
    ["1", "2"].map((jobs) => start("twice.yaml", "--json", "--jobs", jobs).ended),
  );
  const [a, b] = runs.map(({ stdout }) => resultOf(stdout));
  expect([a.tables, a.trained + b.trained]).toEqual([b.tables, 4]);
  expect(readdirSync(path("twice.runs/runs"))).toHaveLength(4);
});

const ENDLESS =
  "skipgram: { data: { train: long.txt, dev: false, test: false }, options: { epochs: 1000000 } }";
write("long.txt", "red fox runs and old hen sits\n".repeat(1000));

it("leaves no process when it is stopped", async () => {
  write("stop.yaml", `models: { ${ENDLESS} }`);
  const { child, trialProcess, ended } = start("stop.yaml");
  const pid = await trialProcess();
  child.kill("SIGINT");
  expect(await ended).toMatchObject({
    status: 130,
    stderr: expect.stringMatching(/finished trials are kept/) as string,
  });
  expect(() => process.kill(pid, 0)).toThrow(/ESRCH/);
});

it("fails only the trial whose process dies", async () => {
  write("crash.yaml", `${DATA}\nmodels: { ${ENDLESS}, nb: {} }`);
  const { trialProcess, ended } = start("crash.yaml", "--json", "--jobs", "1");
  process.kill(await trialProcess(), "SIGKILL");
  const { status, stdout, stderr } = await ended;
  expect([status, resultOf(stdout)]).toMatchObject([1, { trained: 1, failed: 1 }]);
  expect(stderr).toContain("skipgram failed: its process was ended by SIGKILL");
});

it("leaves the user's folder alone, and gives a mistake its line", () => {
  mkdirSync(path("mine"));
  write("mine/leaderboard.csv", "mine");
  expect(failure(["run", write("mine.yaml", `${DATA}\nresults: mine\nmodels: { nb: }`)])).toMatch(
    /^1 .*holds something else/,
  );
  expect(readdirSync(path("mine"))).toEqual(["leaderboard.csv"]);
  expect(failure(["run", write("slip.yaml", `${DATA}\nmodel:`)])).toMatch(
    /^2 woodchuck: .*slip.yaml, line 2: .*did you mean models\?.*\n$/,
  );
});
