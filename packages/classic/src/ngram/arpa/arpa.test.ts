import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { encodeUtf8 } from "@woodchuck/core";
import { readCorpus, writeOutput } from "@woodchuck/core/node";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { collect, dataPath, hasData, scratchFolder } from "#testing";
import { CORPUS } from "../../../test/language";
import { loadLanguageModel } from "../../language/node/load";
import { evaluateLanguageModel } from "../../language/perplexity";
import { scoreText } from "../../language/scores";
import { trainNgram } from "../train";
import { exportArpa } from "./export";
import { importArpa } from "./import";

const { path } = scratchFolder();
const FILE = `\\data\\
ngram 1=4
ngram 2=2

\\1-grams:
-1\t<unk>
-99\t<s>\t-0.5
-0.75\t</s>
-0.25\tcafé\t-0.125

\\2-grams:
-0.0625\t<s> café
-2\tcafé </s>

\\end\\
`;
const read = (text, controls) => importArpa(encodeUtf8(text), controls);
const written = async (model) => Buffer.concat(await collect(exportArpa(model))).toString();
const score = (model, text) => scoreText(model, text, { chargeSpelling: false }).log10Probability;
/** `<s> café`, then `<unk>` by the backoff of `café`, then `</s>`. */
const CAFE_OWL = -0.0625 + (-0.125 - 1) - 0.75;

test.each([
  ["as it is", FILE],
  ["with CRLF and a byte-order mark", `\ufeff${FILE.replaceAll("\n", "\r\n")}`],
  ["with spaces for tabs", FILE.replaceAll("\t", "  ").replace("1=4", " 1=   4")],
  ["with notes before and after", `made by a toolkit\n\n${FILE}and more`],
  ["without blank lines or a last line end", FILE.replaceAll("\n\n", "\n").trim()],
  [
    "with other notations",
    FILE.replace("-0.0625", "-6.25E-02").replace("-99", "-inf").replace("-0.75", "-.75"),
  ],
  ["with <UNK>", FILE.replace("<unk>", "<UNK>")],
  ["with a backoff at the top", FILE.replace("<s> café", "<s> café\t0")],
  ["with an empty top order", FILE.replace("2=2", "2=2\nngram 3=0")],
])("a file is read %s", async (_, text) => {
  expect(score(await read(text), "café owl")).toBe(CAFE_OWL);
});

test("a file may arrive cut anywhere", async () => {
  const bytes = encodeUtf8(FILE);
  expect(score(await importArpa(Array.from(bytes, (byte) => Uint8Array.of(byte))), "café owl")).toBe(
    CAFE_OWL,
  );
});

test("a missing <unk> and a probability over 1 are mended, with a note", async () => {
  const notes = [];
  const text = FILE.replace("-1\t<unk>\n", "").replace("1=4", "1=3").replace("-0.0625", "1e-7");
  const model = await read(text, { onProgress: ({ message }) => message && notes.push(message) });
  expect(score(model, "café owl")).toBe(-100.875);
  expect(notes).toEqual([expect.stringContaining("no <unk>"), expect.stringContaining("above 0")]);
});

test.each([
  ["-2\tcafé", "nan\tcafé", 'line 13: expected a number, not "nan"'],
  ["café </s>", "café owl", 'line 13: the word "owl" is not among the 1-grams'],
  ["café </s>", "café", "line 13: expected a log-probability, 2 words and perhaps a backoff"],
  ["café </s>", "<s> café", 'the n-gram "<s> café" is listed twice'],
  ["-1\t<unk>", "-1\tcafé", 'line 9: the word "café" is listed twice'],
  ["-0.75\t</s>", "-0.75\tend", "the 1-grams lack </s>"],
  ["2=2", "2=3", "line 15: the header promises 3 2-grams, but there are 2"],
  ["2=2", "3=2", 'line 3: expected "ngram 2=<count>"'],
  ["\\2-grams:", "\\3-grams:", "line 11: expected \\2-grams:"],
  [" </s>\n\n\\end\\\n", "", "line 13: the file is cut short"],
  ["\\data\\", "", "it has no \\data\\ line"],
  ["\\data\\", "iARPA\n\\data\\", "compile-lm"],
  ["\\data\\", "mmap lm http", "KenLM's binary"],
])("%j as %j is refused", async (good, bad, message) => {
  await expect(read(FILE.replace(good, bad))).rejects.toThrow(message);
});

test("numbers survive to six decimals", async () => {
  const value = fc.float({ min: -200, max: 200, noNaN: true });
  await fc.assert(
    fc.asyncProperty(value, async (backoff) => {
      const text = await written(await read(FILE.replace("-0.125", String(backoff))));
      expect(Math.abs(Number(/\tcafé\t(.*)/.exec(text)[1]) - backoff)).toBeLessThan(5.1e-7);
    }),
  );
});

test.each([
  { order: 1 },
  { order: 3 },
  { order: 8 },
  { order: 3, prune: "1" },
  { order: 3, smoothing: "add-k" },
  { order: 3, smoothing: "interpolation", dev: ["old hen sits"] },
  { order: 2, minCount: 2, unknownClasses: true },
])("a model with %o scores the same after export", async (options) => {
  const model = await trainNgram([`${CORPUS}red fox ${"ö".repeat(40)} 7`], options);
  const imported = await read(await written(model));
  for (const text of ["red fox sits", "Owl 12 old hen", "fox fox", `fox ${"ö".repeat(40)}`])
    expect(score(imported, text)).toBeCloseTo(score(model, text), 4);
});

test("zero is written as −99, and stupid backoff is refused", async () => {
  expect(await written(await trainNgram([CORPUS], { smoothing: "mle" }))).toContain("\n-99\t<unk>\t");
  await expect(written(await trainNgram([CORPUS], { smoothing: "stupid-backoff" }))).rejects.toThrow(
    /cannot express/,
  );
});

describe.skipIf(!hasData())("beside KenLM", () => {
  const sampleModel = () =>
    trainNgram(readCorpus(dataPath("arpa/sample.txt")), { order: 4, tokenizer: "whitespace" });

  // The totals are those that KenLM's query prints.
  test.each([
    ["test", "looking on a little the biarritz not_found more .", -30.916813],
    ["test", "also would consider higher looking", -17.609459],
    ["test", "zz however zz to look a foo bar baz", -67.796646],
    ["test_nounk", "looking on a little the biarritz not_found more .", -108.92119],
  ])("%s.arpa scores %j", async (name, text, total) => {
    expect(score(await loadLanguageModel(dataPath(`arpa/${name}.arpa`)), text)).toBeCloseTo(total, 4);
  });

  test("the export has lmplz's rows", async () => {
    const rowsOf = (text) =>
      new Map(
        text
          .split("\n")
          .map((row) => row.split("\t"))
          .map(([p, words, b = 0]) => [words ?? p, words ? [p, b] : []]),
      );
    const ours = rowsOf(await written(await sampleModel()));
    const theirs = rowsOf(gunzipSync(readFileSync(dataPath("arpa/sample.4gram.arpa.gz"))).toString());
    expect([...ours.keys()].sort()).toEqual([...theirs.keys()].sort());
    const gaps = [...ours].flatMap(([key, values]) =>
      values.map((value, at) => Math.abs(value - theirs.get(key)[at])),
    );
    expect(Math.max(...gaps)).toBeLessThan(1e-5);
  });

  // No package manager has KenLM, so this runs only where someone has built it.
  test.skipIf(spawnSync("query").error)("query gives the export our perplexity", async () => {
    const model = await sampleModel();
    await writeOutput(path("sample.arpa"), exportArpa(model));
    const input = gunzipSync(readFileSync(dataPath("ptb/test.txt.gz"))).toString();
    const { stdout } = spawnSync("query", ["-v", "summary", path("sample.arpa")], {
      input,
      encoding: "utf8",
    });
    const { perplexity, perplexityWithoutOov, oov, tokens } = await evaluateLanguageModel(model, input);
    expect(stdout.match(/(?<=:\t)[\d.]+/g).map(Number)).toEqual(
      [perplexity, perplexityWithoutOov, oov, tokens].map((figure) => expect.closeTo(figure, 2)),
    );
  });
});
