import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { encodeModel, type ProgressEvent, randomAt } from "@woodchuck/core";
import { readModel, saveModel } from "@woodchuck/core/node";
import { describe, expect, it } from "vitest";
import { scratchFolder } from "#testing";
import { ngramLoaders } from "../model/ngram-model";
import { trainNgram } from "../train";

const temp = scratchFolder();
const output = scratchFolder();

/** Half of its 700,000 tokens are one word, whose windows are too many for a small sort. */
const word = (at: number) => (at % 2 === 0 ? "the" : `w${(randomAt(1, at) >>> 0) % 3000}`);
const lines = Array.from({ length: 35_000 }, (_, line) =>
  Array.from({ length: 20 }, (_, at) => word(20 * line + at)).join(" "),
);
const text = [lines.join("\n")];
const options = { tokenizer: "whitespace", order: 8, tempFolder: temp.folder } as const;

/** The temporary files have no names, so only the process's list of open files shows them. */
const openTemporaryFiles = () =>
  readdirSync("/proc/self/fd", { withFileTypes: true }).filter(({ name }) => {
    try {
      return readlinkSync(`/proc/self/fd/${name}`).startsWith(temp.folder);
    } catch {
      return false;
    }
  }).length;

describe.runIf(process.platform === "linux")("temporary files", () => {
  it("are closed when training is stopped", async () => {
    const stop = new AbortController();
    const onProgress = (event: { type: string; stage?: string }) => {
      if (event.stage !== "counting n-grams") return;
      expect(openTemporaryFiles()).toBeGreaterThan(0);
      stop.abort(new Error("stopped"));
    };
    await expect(trainNgram(text, { ...options, onProgress, signal: stop.signal })).rejects.toThrow(
      "stopped",
    );
    expect(openTemporaryFiles()).toBe(0);
  });

  it("are closed once the model is in memory", async () => {
    const model = await trainNgram(["a b"], options);
    model.distribution(model.start());
    expect(openTemporaryFiles()).toBe(0);
  });
});

it("writes one file whatever the memory and the threads, and leaves nothing behind", async () => {
  const spilled = await trainNgram(text, { ...options, memory: "256M" });
  await saveModel(spilled, output.path("spilled.wck"));
  const threaded = await trainNgram(text, { ...options, threads: 2 });
  expect(readFileSync(output.path("spilled.wck")).equals(encodeModel(threaded))).toBe(true);
  expect(readdirSync(temp.folder)).toEqual([]);

  const shared = await readModel(output.path("spilled.wck"), ngramLoaders, { shared: true });
  expect(shared.toSaved().arrays["ngrams.8"].buffer).toBeInstanceOf(SharedArrayBuffer);
  const { ids } = shared.vocabulary.encodeLines(lines.slice(0, 100).join("\n"));
  expect(shared.scoreIds(ids)).toEqual(spilled.scoreIds(ids));
});

it("says when the vocabulary alone takes the memory", async () => {
  const notes: string[] = [];
  const words = Array.from({ length: 400_000 }, (_, id) => id.toString(36));
  const onProgress = (event: ProgressEvent) => void (event.type === "note" && notes.push(event.message));
  await trainNgram([words.join(" ")], { ...options, order: 1, memory: "256M", onProgress });
  expect(notes[0]).toMatch(/too many different words for `memory`; training takes about 2\d\dM/);
});

it("names a temporary folder that cannot be written", async () => {
  const tempFolder = temp.path("missing");
  await expect(trainNgram(["a"], { tempFolder })).rejects.toThrow(
    `cannot write a temporary file in ${tempFolder}`,
  );
});

it("holds more bigrams than a Map can", async () => {
  const words = Array.from({ length: 4097 }, (_, id) => id.toString(36));
  // Line i is i i, then i j for each later j, and i again: every pair whose lesser word is i.
  function* pairs() {
    for (const [at, first] of words.entries())
      yield `${first} ${words.slice(at).join(` ${first} `)} ${first}`;
  }
  const model = await trainNgram(pairs(), { tokenizer: "whitespace", order: 2 });
  expect(model.ngramCounts[1]).toBe(16_785_409 + 2 * words.length);
});
