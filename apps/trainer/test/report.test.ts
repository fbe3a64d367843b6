import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, rmdirSync } from "node:fs";
import { text as textOf } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { hasChromium, launchChromium } from "#chromium";
import { scratchFolder } from "#testing";
import { BIN, failure, woodchuck } from "./woodchuck";

const { folder, path: inFolder, write } = scratchFolder();

const SCRIPT = "<script>alert(1)</script>";
const IMAGE = '"><img/src=x.png>';
const LABELS = [SCRIPT, "=1+1", "</title></svg><b>", "__proto__", "שלום", "退款"];
const lines = (count, lineOf) => Array.from({ length: count }, (_, at) => `${lineOf(at)}\n`).join("");
const records = (count, recordOf) => lines(count, (at) => JSON.stringify(recordOf(at)));

const train = write(
  "train.jsonl",
  records(120, (at) => ({ text: `topic${at % 6} ${IMAGE} n${at}`, label: LABELS[at % 6] })),
);
const devExamples = records(60, (at) => ({
  text: `topic${at % 6} ${SCRIPT} ${IMAGE} d${at}`,
  label: LABELS[(at < 6 ? at + 1 : at) % 6],
}));
const dev = write("dev.jsonl", devExamples);
const corpus = write(
  "corpus.txt",
  lines(200, (at) => `the ${SCRIPT} a${at % 7} b${at % 11} =1+1 ${IMAGE} c${at % 13} 東京`),
);

/** Runs a command with `--report`, and gives the page's path. */
function report(name, args, options = {}) {
  const path = inFolder(`${name}.html`);
  const { status, stderr } = woodchuck([...args, "--quiet", "--report", path], options);
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  return path;
}

const trained = (kind, data, ...flags) => ["train", kind, data, "-o", inFolder(`${kind}.wck`), ...flags];

describe.skipIf(!hasChromium())("in Chromium", () => {
  let browser;
  beforeAll(async () => void (browser = await launchChromium()));
  afterAll(() => browser.close());

  /** Checks what holds for every report, and gives its headings and its text. */
  async function open(path) {
    const page = await browser.newPage();
    const [faults, requests] = [[], []];
    page.on("console", (message) => faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => requests.push(request.url()));
    await page.goto(pathToFileURL(path).href);
    const found = await page.evaluate(() => ({
      headings: [...document.querySelectorAll("h2")].map(({ textContent }) => textContent),
      text: document.body.textContent,
      chartTexts: [...document.querySelectorAll("figure text")].map(({ textContent }) => textContent),
      boxes: [...document.querySelectorAll("figure text")].map((text) =>
        text.getBoundingClientRect().toJSON(),
      ),
      marks: [...document.querySelectorAll("mark.wrong")].map(({ textContent }) => textContent),
      injected: document.querySelectorAll("script, img").length,
      isStyled: getComputedStyle(document.body).maxWidth !== "none",
    }));
    await page.close();
    expect(faults).toEqual([]);
    expect(requests).toEqual([pathToFileURL(path).href]);
    expect(found).toMatchObject({ injected: 0, isStyled: true });
    expect(found.text).toContain("This page quotes your data");
    expect(found.text).not.toMatch(/NaN|undefined|\[object/);
    expect(readFileSync(path, "utf8")).not.toContain(folder);
    return found;
  }

  test("a classifier's dev data, from standard input, stays text in tables and charts", async () => {
    const args = trained("logreg", train, "--dev", "-", "--data-language", SCRIPT);
    const { headings, text, chartTexts } = await open(report("logreg", args, { input: devExamples }));
    expect(headings).toEqual([
      "Dev scores",
      "Learning curves",
      "Confusions",
      "Scores by label",
      "Calibration",
      "Strongest features",
      "Most confident mistakes",
      "Model",
      "Datasheet",
    ]);
    expect(text).toContain("accuracy90.0%");
    expect(text).toContain(`topic0 ${SCRIPT} ${IMAGE} d0`);
    expect(chartTexts).toEqual(expect.arrayContaining(LABELS));
  });

  test("a tagger's spans are marked where they differ", async () => {
    const sentence = (tag) => (at) => `w${at}\tO\n${SCRIPT}\t${tag}\n=1+1\tO\n`;
    const data = write("spans.conll", lines(30, sentence("B-<i>")));
    const others = write("others.conll", lines(3, sentence("B-=1+1")) + lines(3, sentence("B-<i>")));
    const { marks, headings } = await open(report("crf", trained("crf", data, "--dev", others)));
    expect(new Set(marks)).toEqual(new Set([`${SCRIPT}<i>`, `${SCRIPT}=1+1`]));
    expect(headings).toEqual(expect.arrayContaining(["Spans", "Strongest features", "Calibration"]));
  });

  test("a language model's most surprising line comes first", async () => {
    woodchuck(trained("ngram", corpus, "--tokenizer", "whitespace"));
    const input = `${readFileSync(corpus, "utf8")}東京 the c1 b2 a3 ${SCRIPT} the\n`;
    const { text } = await open(report("ngram", ["eval", inFolder("ngram.wck"), "-"], { input }));
    expect(text).toContain(`lineperplexity東京 the c1 b2 a3 ${SCRIPT} the`);
  });

  test("a tokenizer's tokens spell out their line", async () => {
    const { text } = await open(report("bpe", trained("bpe", corpus, "--vocab-size", "270")));
    expect(text).toMatch(/the <script>alert\(1\)<\/script> a\d b\d+ =1\+1 "><img\/src=x.png> c\d+ 東京/);
    const scored = await open(report("tokens", ["eval", inFolder("bpe.wck"), corpus]));
    expect(scored.text).toContain("From the test text: a sample of 12 of the 200 lines");
  });

  test("no two words on a map of sparse vectors collide", async () => {
    const { chartTexts, boxes } = await open(
      report("ppmi", trained("ppmi", corpus, "--tokenizer", "whitespace")),
    );
    expect(chartTexts).toEqual(expect.arrayContaining(["=1+1", IMAGE, "東京"]));
    const pairs = write("pairs.tsv", "a1\ta2\t9\na1\tb1\t5\nb1\tc2\t1\n");
    expect((await open(report("pairs", ["eval", inFolder("ppmi.wck"), pairs]))).text).toContain("Spearman");
    const collide = (a, b) =>
      a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    expect(boxes.filter((a) => boxes.some((b) => collide(a, b)))).toEqual([]);
  });

  test("a family with plain scores has a page too", async () => {
    const rows = lines(5, () => `1\tcats\tcat\tNOUN\t_\t_\t0\troot\t_\t_\n`);
    const treebank = write("tree.conllu", rows);
    woodchuck(trained("lemmatizer", treebank));
    const { text } = await open(report("lemmas", ["eval", inFolder("lemmatizer.wck"), treebank]));
    expect(text).toContain("accuracy100.0%");
  });

  test("a comparison names saved models without their folders", async () => {
    woodchuck(trained("svm", train));
    const { chartTexts } = await open(
      report("compare", ["compare", train, "nb", inFolder("svm.wck"), "--test", dev]),
    );
    expect(chartTexts).toEqual(expect.arrayContaining(["nb", "svm.wck", SCRIPT]));
  });

  test("a sweep has a chart for each option", async () => {
    const models = { nb: { sweep: { alpha: [0.01, 1], dataLanguage: [SCRIPT, "=1+1"] } } };
    const file = write("sweep.yaml", JSON.stringify({ data: { train, dev }, models }));
    const { headings, chartTexts } = await open(report("sweep", ["run", file, "--jobs", "1"]));
    expect(headings).toEqual(["Leaderboard", "Swept options", "Best of nb"]);
    expect(chartTexts).toEqual(expect.arrayContaining(["alpha", "0.01", "dataLanguage", "=1+1"]));
  });
});

test("training scores never pass for held-out ones, and a report replaces an earlier one", () => {
  const page = (...flags) => readFileSync(report("nb", trained("nb", train, ...flags)), "utf8");
  expect(page()).toContain("<h2>No scores yet</h2>");
  expect(page("--dev", train)).toMatch(/<h2>Scores on data seen in training<.*120 of the 120 dev texts/);
});

test("a thousand labels and long texts leave the page small", () => {
  const example = (shift) => (at) => ({
    text: `w${at % 1000} v${at} ${at < 20 ? "long ".repeat(20_000) : ""}`,
    label: `label ${(at + shift) % 1000}`,
  });
  woodchuck(trained("nb", write("many.jsonl", records(2000, example(0)))));
  const path = report("many", [
    "eval",
    inFolder("nb.wck"),
    write("shifted.jsonl", records(1000, example(1))),
  ]);
  const page = readFileSync(path, "utf8");
  expect(page).toContain("The 80 of 1,000 labels");
  expect(page.length).toBeLessThan(1e6);
});

test("a report that fails leaves the model saved", async () => {
  const [model, pages] = [inFolder("kept.wck"), inFolder("pages")];
  mkdirSync(pages);
  const args = ["train", "bpe", "-", "-o", model, "--report", `${pages}/kept.html`, "-q"];
  const child = spawn(process.execPath, [BIN, ...args]);
  // More than a pipe holds, so once it is written the path has been checked and training is under way.
  await new Promise((resolve) => child.stdin.write("some more words\n".repeat(100_000), resolve));
  rmdirSync(pages);
  child.stdin.end();
  const [stderr, [status]] = await Promise.all([textOf(child.stderr), once(child, "exit")]);
  expect(`${status} ${stderr}`).toMatch(/^1 woodchuck: all is done but the report: cannot write .*\n$/);
  expect(existsSync(model)).toBe(true);
});

test("a path that will not do is refused before training", () => {
  const [model, notes] = [inFolder("model.html"), write("notes.html", "<!doctype html><p>mine")];
  const refusal = (path) => failure(["train", "nb", train, "-o", model, "--report", path]);
  expect(refusal(train)).toMatch(/^1 .*it is one of the inputs\n$/);
  expect(refusal(notes)).toMatch(/^1 .*a file that is not a Woodchuck report has that name/);
  expect(refusal(`${folder}/./model.html`)).toMatch(/^1 .*it is the model's file too\n$/);
  expect(refusal(inFolder("report.pdf"))).toMatch(/^1 .*end its name in .html\n$/);
  expect(refusal(inFolder("missing/report.html"))).toMatch(/^1 woodchuck: cannot write/);
  expect(existsSync(model)).toBe(false);
});

test("a tagger's table keeps formulas as text, and CoNLL keeps its words", () => {
  const converted = (name, rows) => woodchuck(["convert-tags", write(name, rows), "-q"]).stdout;
  expect(converted("words.csv", "word,tag\n=1+1,O\n@bob,B-P\n-3,O\n")).toBe(
    "word,tag\n'=1+1,O\n'@bob,B-P\n-3,O\n",
  );
  expect(converted("words.conll", "=1+1\tO\n@bob\tB-P\n")).toBe("=1+1\tO\n@bob\tB-P\n");
});
