import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { evaluateCorrections, type Misspelling } from "@woodchuck/classic";
import { loadSpeller, readMisspellings } from "@woodchuck/classic/node";
import { dataPath, figuresOf, measure, median, woodchuck, workPath } from "./measure";
import type { Comparison } from "./table";

const RUNNER = fileURLToPath(new URL("../peers/spell.mjs", import.meta.url));

const HOLBROOK_DEV_LINES = 676;

const spellingPath = (name: string) => dataPath(`spelling/${name}`);

async function readPairs(name: string): Promise<Misspelling[]> {
  const { pairs } = await readMisspellings(spellingPath(name));
  return pairs.map(({ wrong, right }) => ({ wrong: wrong.toLowerCase(), right: right.toLowerCase() }));
}

function saved(name: string, text: string): string {
  writeFileSync(workPath(name), text);
  return workPath(name);
}

/** Trains on `big.txt`, with the general rules and with Birkbeck's pairs less those that any test holds. */
async function trainSpellers(): Promise<Record<string, string>> {
  const tests = [...(await readPairs("test1.txt")), ...(await readPairs("test2.txt"))];
  const tested = new Set(tests.flatMap(({ wrong, right }) => [wrong, right]));
  for (const { wrong } of await readPairs("holbrook-tagged.dat")) tested.add(wrong);
  const others = (await readPairs("birkbeck.dat")).filter(
    ({ wrong, right }) => !tested.has(wrong) && !tested.has(right) && /^[a-z']+$/.test(wrong + right),
  );
  const pairs = saved("birkbeck.tsv", others.map(({ wrong, right }) => `${wrong}\t${right}\n`).join(""));
  const train = (name: string, ...flags: string[]) => {
    woodchuck("train", "speller", spellingPath("big.txt.gz"), "-o", workPath(name), ...flags);
    return workPath(name);
  };
  return {
    "general rules": train("general.wck"),
    "learned errors": train("learned.wck", "--misspellings", pairs),
  };
}

/** The words of `big.txt` and their counts, as SymSpell reads them. */
function saveCounts(): string {
  const text = gunzipSync(readFileSync(spellingPath("big.txt.gz"))).toString();
  const counts = new Map<string, number>();
  for (const [word] of text.toLowerCase().matchAll(/[a-z]+(?:'[a-z]+)*/g))
    counts.set(word, (counts.get(word) ?? 0) + 1);
  return saved("word-counts.txt", [...counts].map((entry) => `${entry.join(" ")}\n`).join(""));
}

/** Words on their own. Each side's time includes opening its words and building its index. */
export async function* spell(): AsyncGenerator<Comparison> {
  const spellers = await trainSpellers();
  const counts = saveCounts();
  for (const test of ["test1", "test2"]) {
    const pairs = saved("pairs.json", JSON.stringify(await readPairs(`${test}.txt`)));
    const run = (name: string, words: string) => {
      const timed = median(() => {
        const result = measure(process.execPath, [RUNNER, name, words, pairs]);
        return { ...result, seconds: figuresOf(result).seconds };
      });
      const { quality, perSecond } = figuresOf(timed);
      return { ...timed, quality, rate: `${perSecond.toFixed(0)}/s once open` };
    };
    for (const [errors, model] of Object.entries(spellers)) {
      const distance = errors === "general rules" ? 2 : 3;
      const [ours, theirs] = [run("woodchuck", model), run(`symspell${distance}`, counts)];
      const peer = `SymSpell, ${distance} edits, ${theirs.rate}`;
      yield { job: `spell ${test}, ${errors}, ${ours.rate}`, peer, metric: "accuracy", ours, theirs };
    }
  }
}

/** The second half of Holbrook's lines, with context and without. Settings were chosen on the first half. */
export async function* spellText(): AsyncGenerator<Comparison> {
  const { texts = [] } = await readMisspellings(spellingPath("holbrook-tagged.dat"));
  const lines = texts.slice(HOLBROOK_DEV_LINES);
  for (const [errors, model] of Object.entries(await trainSpellers())) {
    const run = async (context: boolean) => {
      const startedAt = performance.now();
      const scores = await evaluateCorrections(await loadSpeller(model), lines, { context });
      const seconds = (performance.now() - startedAt) / 1000;
      const alarms = `${(100 * scores.falseAlarmRate).toFixed(2)}% false alarms`;
      return { seconds, megabytes: NaN, quality: scores.accuracy, alarms };
    };
    const [theirs, ours] = [await run(false), await run(true)];
    const peer = `itself without context, ${theirs.alarms}`;
    yield { job: `spell Holbrook, ${errors}, ${ours.alarms}`, peer, metric: "errors mended", ours, theirs };
  }
}
