import { hasChromium, launchChromium } from "#chromium";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { scoreText, trainNaiveBayes, trainSvm } from "@woodchuck/classic";
import { encodeModel } from "@woodchuck/core";
import { readExamples } from "@woodchuck/core/node";
import { trainLogisticRegression, trainRnnlm, trainSkipgram } from "@woodchuck/neural";
import { build } from "esbuild";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { analyse, openModels } from "../browser/analyse";
import { TICKETS } from "../data";
import { startExample } from "./examples";

/** A script for a browser that sets `lib` to the exports of `contents`. */
async function bundle(contents) {
  const resolveDir = fileURLToPath(new URL(".", import.meta.url));
  const options = { bundle: true, minify: true, globalName: "lib", write: false, metafile: true };
  const { outputFiles, metafile } = await build({ stdin: { contents, resolveDir }, ...options });
  const [{ inputs }] = Object.values(metafile.outputs);
  return { content: outputFiles[0].text, files: Object.keys(inputs).join("\n") };
}

const CLASSIFIER = 'export { decodeClassifier } from "@woodchuck/classic";';
const near = (number) => expect.closeTo(number, 9);

test("a classifier needs under 30 kB of gzipped JavaScript, and no TensorFlow.js", async () => {
  const { content, files } = await bundle(CLASSIFIER);
  expect(gzipSync(content).length).toBeLessThan(30_000);
  expect(files).not.toContain("tensorflow");
});

describe.runIf(hasChromium())("in Chromium", () => {
  let browser;
  beforeAll(async () => void (browser = await launchChromium()), 60_000);
  afterAll(() => browser.close());

  test("the example's predictions equal Node's, and typed text stays text", async () => {
    const { url, stop } = await startExample("browser/serve.ts");
    onTestFinished(stop);
    const models = await openModels(url);
    const page = await browser.newPage();
    const errors = [];
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(error.message));
    await page.goto(url);
    const values = (id) => page.$$eval(`#${id} data`, (all) => all.map(({ value }) => Number(value)));
    for (const text of [
      "Marie Curie was charged twice in Paris",
      "Zoë's café isn't in Kraków 🚲. 東京へ行く مرحبا write to zoe@example.com",
      "<img src=x onerror=alert(1)> <script>alert(1)</script> =1+1",
      "",
    ]) {
      await page.fill("textarea", text);
      const { labels, entities, tokens, next, perplexity } = analyse(models, text);
      expect(await page.locator("#labels span").allTextContents()).toEqual(labels.map(([label]) => label));
      expect(await values("labels")).toEqual(labels.map(([, probability]) => near(probability)));
      expect(await page.locator("mark").allTextContents()).toEqual(
        entities.map(({ text, type }) => text + type),
      );
      expect(await values("tokens")).toEqual(tokens.map(({ id }) => id));
      expect(await page.textContent("#tokens")).toBe(text);
      expect(await page.locator("#next span").allTextContents()).toEqual(next.map(({ token }) => token));
      expect(await values("perplexity")).toEqual(perplexity === null ? [] : [expect.closeTo(perplexity, 6)]);
    }
    expect(errors).toEqual([]);
  });

  async function inPage(exports, run, model) {
    const page = await browser.newPage();
    await page.addScriptTag({ content: (await bundle(exports)).content });
    const file = model && Buffer.from(encodeModel(model)).toString("base64");
    await page.evaluate((file) => (globalThis.file = Uint8Array.fromBase64(file ?? "")), file);
    return page.evaluate(run);
  }

  test.for([trainNaiveBayes, trainSvm, trainLogisticRegression])(
    "that bundle alone runs a model of %o",
    async (train) => {
      const model = await train(readExamples(TICKETS));
      const found = await inPage(
        CLASSIFIER,
        '[...lib.decodeClassifier(file).probabilities("a late parcel")]',
        model,
      );
      expect(found).toEqual(Array.from(model.probabilities("a late parcel"), near));
    },
  );

  const corpus = Array.from(
    { length: 300 },
    (_, at) => ["the cat purrs", "the dog barks", "a cat naps"][at % 3],
  );

  test("word vectors answer as in Node", async () => {
    const model = await trainSkipgram(corpus, { dim: 8, threads: 1 });
    const exports = 'export { decodeWordVectors } from "@woodchuck/classic";';
    expect(await inPage(exports, 'lib.decodeWordVectors(file).neighbours("cat")', model)).toEqual(
      model.neighbours("cat"),
    );
  });

  test("a neural language model scores as in Node", async () => {
    const model = await trainRnnlm(corpus, { dim: 8, epochs: 1 });
    const exports = `export { decodeLanguageModel, scoreText } from "@woodchuck/classic";
      export { neuralLanguageLoaders } from "@woodchuck/neural";`;
    const run =
      'lib.scoreText(lib.decodeLanguageModel(file, { loaders: lib.neuralLanguageLoaders }), "the cat naps").perplexity';
    expect(await inPage(exports, run, model)).toBeCloseTo(scoreText(model, "the cat naps").perplexity, 3);
  });

  test("a classifier and a tagger train there", async () => {
    const exports =
      'export { trainSvm } from "@woodchuck/classic"; export { trainCrf } from "@woodchuck/tagging";';
    const run = `(async () => [
      (await lib.trainSvm([{ text: "sun", label: "dry" }, { text: "rain", label: "wet" }])).classify("rain").label,
      (await lib.trainCrf([{ words: ["cats", "nap"], tags: ["N", "V"] }])).tag("cats nap").tags,
    ])()`;
    expect(await inPage(exports, run)).toEqual(["wet", ["N", "V"]]);
  });
});
