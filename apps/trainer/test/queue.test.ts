import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { Queue } from "bullmq";
import { describe, expect, it } from "vitest";
import { scratchFolder } from "#testing";
import { version } from "../package.json";
import type { Leaderboard } from "../src/experiment/leaderboard";
import { eventually, freePort, hasRedis, type Launched, start, startRedis, urlOf } from "./redis";

const { path, write } = scratchFolder();

const ENDLESS = "skipgram: { data: { train: long.txt, dev: false }, options: { epochs: 1000000 } }";
const ONE = "nb: {}";

/** A folder with data and `study.yaml`. Gives the file. */
function study(name: string, models: string): string {
  mkdirSync(path(name), { recursive: true });
  const rows = [
    "sun sun rain,dry",
    "sun and heat,dry",
    "rain rain sun,wet",
    "rain and mud,wet",
    "mud mud,wet",
  ];
  write(`${name}/train.csv`, `text,label\n${rows.join("\n")}\n`);
  write(`${name}/dev.csv`, "text,label\nsun heat,dry\nrain mud,wet\nsun and rain,dry\n");
  write(`${name}/long.txt`, "red fox runs and old hen sits\n".repeat(1000));
  return write(`${name}/study.yaml`, `data: { train: train.csv, dev: dev.csv }\nmodels: { ${models} }`);
}

const startWorker = (name: string, url: string) =>
  start(["worker", path(name), "--jobs", "1"], { WOODCHUCK_QUEUE: url });
const startRun = (file: string, url: string, ...flags: string[]) =>
  start(["run", file, "--json", "--queue", url, ...flags]);

async function resultOf({ ended }: Launched) {
  const { stdout, stderr } = await ended;
  expect(stdout, stderr).not.toBe("");
  return JSON.parse(stdout) as Leaderboard & { trained: number; reused: number; failed: number };
}

const trialProcess = ({ pid }: Launched, not: number[] = []) =>
  eventually(() => {
    const child = parseInt(
      execFileSync("pgrep", ["-P", String(pid), "-f", "trial-process"], { encoding: "utf8" }),
    );
    expect(not).not.toContain(child);
    return child;
  });

const idOf = (name: string) => readFileSync(path(`${name}/.woodchuck-queue/id`), "utf8").trim();

// Much of these tests is waiting for locks to lapse, so they run side by side, each with its own Redis.
describe.runIf(hasRedis()).concurrent("a queue", { timeout: 180_000 }, () => {
  it("gives the local leaderboard for 12 trials on two workers, though one is killed in mid-trial", async () => {
    const sweep =
      "nb: { sweep: { alpha: [0.1, 0.5, 2] } }, svm: { sweep: { order: [1, 2, 3], cost: [0.1, 1, 10] } }";
    const redis = await startRedis();
    const file = study("sweep", sweep);
    symlinkSync(path("sweep"), path("mounted-elsewhere"));
    const run = startRun(file, redis.url);
    await run.says(/no workers yet/);
    const doomed = startWorker("sweep", redis.url);
    // Frozen before it can finish, and so also deaf to its parent's death.
    const trial = await trialProcess(doomed);
    process.kill(trial, "SIGSTOP");
    const others = [startWorker("mounted-elsewhere", redis.url), startWorker("sweep", redis.url)];
    const killed = doomed.stop("SIGKILL");
    process.kill(trial, "SIGCONT");
    await killed;

    const local = await resultOf(start(["run", study("local", sweep), "--json", "--jobs", "1"]));
    expect(await resultOf(run)).toMatchObject({ tables: local.tables, trained: 12, reused: 0, failed: 0 });
    const runsOf = (name: string) =>
      readdirSync(path(`${name}/study.runs/runs`)).filter((run) => !run.startsWith("."));
    expect(runsOf("sweep")).toEqual(runsOf("local"));
    expect(await redis.jobs()).toEqual([]);
    const logs = await Promise.all(others.map((worker) => worker.stop("SIGTERM")));
    expect(logs.map(({ stderr }) => stderr).join("")).not.toMatch(/cannot|sesame/);
    const [, interrupted] = [...doomed.output.stderr.matchAll(/(\S+): started/g)].reverse()[0];
    expect(logs.filter(({ stderr }) => stderr.includes(`${interrupted}: done`))).toHaveLength(1);
  });

  it("keeps a busy trial's lock, lets a restarted run join it, and drops it on Ctrl-C", async () => {
    const redis = await startRedis();
    const file = study("busy", ENDLESS);
    const [worker, first] = [startWorker("busy", redis.url), startRun(file, redis.url)];
    const trial = await trialProcess(worker);
    const [job] = await redis.jobs();
    await first.stop("SIGKILL");
    const second = startRun(file, redis.url);
    await second.says(/1 worker on the queue/);
    const expiry = () => redis.client.pexpiretime(`${job}:lock`);
    const earlier = await expiry();
    await eventually(async () => expect(await expiry()).toBeGreaterThan(earlier));

    expect(await second.stop("SIGINT")).toMatchObject({ status: 130 });
    await worker.says(/dropped/);
    expect(() => process.kill(trial, 0)).toThrow(/ESRCH/);
    await eventually(async () => expect(await redis.jobs()).toEqual([]));
    expect(worker.output.stderr.match(/started/g)).toHaveLength(1);
  });

  it("takes back a stopped worker's trial, and fails one whose process always dies", async () => {
    const redis = await startRedis();
    const run = startRun(study("crash", ENDLESS), redis.url);
    const leaving = startWorker("crash", redis.url);
    await trialProcess(leaving);
    expect(await leaving.stop("SIGTERM")).toMatchObject({
      status: 143,
      stderr: expect.stringMatching(/handed back/) as string,
    });
    const worker = startWorker("crash", redis.url);
    const killed: number[] = [];
    while (killed.length < 3) {
      killed.unshift(await trialProcess(worker, killed));
      process.kill(killed[0], "SIGKILL");
    }
    const { status, stderr } = await run.ended;
    expect(stderr).toMatch(/skipgram failed: its process was ended by SIGKILL.*last of 3 tries/);
    expect([status, await redis.jobs()]).toEqual([1, []]);
  });

  it("carries two studies through a restart that empties Redis", async () => {
    const redis = await startRedis();
    const files = [study("both/a", ONE), study("both/b", "nb: { sweep: { alpha: [2, 3] } }")];
    const worker = startWorker("both", redis.url);
    await worker.says(/serves/);
    process.kill(worker.pid, "SIGSTOP");
    const runs = files.map((file) => startRun(file, redis.url, "--root", path("both")));
    await eventually(async () => expect(await redis.jobs()).toHaveLength(3));
    await redis.stop();
    process.kill(worker.pid, "SIGCONT");
    await Promise.all([worker, ...runs].map(({ says }) => says(/does not answer; waiting/)));
    await redis.restart();
    expect(await Promise.all(runs.map(resultOf))).toMatchObject([{ trained: 1 }, { trained: 2 }]);
    await redis.stop();
    expect(await worker.stop("SIGINT")).toMatchObject({ status: 130 });
  });

  it("names workers with another folder, version or data", async () => {
    const redis = await startRedis();
    const run = startRun(study("original", ONE), redis.url);
    await run.says(/no workers yet/);
    for (const member of [
      { name: "older", version: "0.0.1", id: idOf("original") },
      { name: "astray", version, id: "other" },
    ])
      await redis.client.zadd(
        "woodchuck:members",
        "+inf",
        JSON.stringify({ role: "worker", root: "/x", ...member }),
      );
    await run.says(/worker older refuses these trials: it has Woodchuck 0.0.1/);
    await run.says(/worker astray serves another folder, \/x/);

    cpSync(path("original"), path("copy"), { recursive: true });
    appendFileSync(path("copy/train.csv"), "hail,wet\n");
    startWorker("copy", redis.url);
    const { status, stderr } = await run.ended;
    expect(stderr).toMatch(
      /failed on worker .*nb failed: train.csv has changed .* or differs on this machine/s,
    );
    expect([status, readdirSync(path("copy/study.runs/runs"))]).toEqual([1, []]);
  });

  it("has a worker refuse jobs that are no trials, or that reach out of its folder", async () => {
    const redis = await startRedis();
    study("fence/in", ONE);
    const outside = write("fence/outside.txt", "a b\n");
    for (const name of ["out", "texts", "linked"]) mkdirSync(path(`fence/in/${name}`));
    symlinkSync(outside, path("fence/in/texts/link.txt"));
    symlinkSync(path("fence"), path("fence/in/linked/runs"));
    const worker = startWorker("fence/in", redis.url);
    await worker.says(/serves/);

    const input = (path: string) => [{ path, hash: "0".repeat(16) }];
    const trial = { results: "out", kind: "ngram", options: {}, files: {}, train: input("long.txt") };
    const jobWith = (changes: object) => ({ version, trial: { ...trial, ...changes } });
    const queue = new Queue(`${idOf("fence/in")}-${version}`, {
      connection: redis.client,
      prefix: "woodchuck",
    });
    for (const [data, message] of [
      ["text", /not a trial/],
      [{ version: "9.0.0", trial }, /for Woodchuck .*9.0.0/],
      [jobWith({ script: "x.js" }), /not a trial: script/],
      [jobWith({ results: "absent" }), /has no .*absent/],
      [jobWith({ results: "../out" }), /must lead down/],
      [jobWith({ results: "linked" }), /through a link/],
      [jobWith({ train: input(outside) }), /must lead down/],
      [jobWith({ train: input("texts") }), /link.txt leads out/],
      [jobWith({ files: { vocabulary: input("texts/link.txt") } }), /through a link/],
      [jobWith({ options: { vocabulary: outside } }), /names a file/],
      [jobWith({ options: { tempFolder: path("fence") } }), /no option .*tempFolder/],
    ] as const) {
      const { id = "" } = await queue.add("trial", data);
      await eventually(async () => expect(await queue.getJobState(id)).toBe("completed"));
      expect(JSON.stringify((await queue.getJob(id))?.returnvalue)).toMatch(message);
    }
    expect([readdirSync(path("fence")), readdirSync(path("fence/in/out"))]).toEqual([
      ["in", "outside.txt"],
      [],
    ]);
  });

  it("says why Redis cannot be used, without the password", async () => {
    const redis = await startRedis();
    const silent = createServer((socket) => socket.on("error", () => undefined).unref()).listen(
      0,
      "127.0.0.1",
    );
    await once(silent, "listening");
    const file = study("unreachable", ONE);
    const check = async (port: number, cause: string, begin: (url: string) => Launched) =>
      expect(await begin(urlOf(port, "secret")).ended).toEqual({
        status: 1,
        stdout: "",
        stderr: `woodchuck: cannot use Redis at 127.0.0.1:${port}: ${cause}\n`,
      });
    await Promise.all([
      check(await freePort(), "nothing listens there", (url) => startRun(file, url)),
      check((silent.address() as AddressInfo).port, "it does not answer", (url) => startRun(file, url)),
      check(redis.port, "the user or password is wrong", (url) => startWorker("unreachable", url)),
    ]).finally(() => silent.close());
  });
});
