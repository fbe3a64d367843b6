import { existsSync, mkdirSync, readFileSync } from "node:fs";
import Ajv from "ajv";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { scratchFolder } from "#testing";
import { experimentSchema } from "./file/json-schema";
import { readExperiment } from "./file/read-experiment";
import { HashCache } from "./hash-cache";
import { planSteps } from "./plan";
import { runKey } from "./trial";

const { folder, path, write } = scratchFolder();
for (const name of ["train", "dev", "test"]) write(`${name}.txt`, `${name}\n`);
write("copy.txt", "dev\n");

const DATA = "data: { train: train.txt, dev: dev.txt, test: test.txt }\n";
const withModels = (...models: string[]) =>
  `${DATA}models:\n${models.map((model) => `  ${model}\n`).join("")}`;

async function plan(text: string | Uint8Array) {
  const experiment = await readExperiment(write("e.yaml", text));
  return planSteps(experiment, folder, new HashCache(experiment.results));
}
const settingsOf = async (...models: string[]) =>
  (await plan(withModels(...models))).map(({ settings }) => settings);

describe("sweeps", () => {
  it("expands a grid with the last option changing fastest", async () => {
    expect(
      await settingsOf(
        "nb: { sweep: { order: { from: 1, to: 2 }, alpha: { from: 1e-3, to: 0.1, steps: 3, log: true } } }",
      ),
    ).toEqual([1, 2].flatMap((order) => [0.001, 0.01, 0.1].map((alpha) => ({ order, alpha }))));
  });

  it("tries a model with each trial of one that feeds it, wherever that is in the file", async () => {
    const steps = await plan(
      withModels(
        "ngram: { sweep: { tokenizer: [words, bpe] } }",
        "bpe: { sweep: { vocabSize: [300, 400] } }",
      ),
    );
    expect(steps.slice(0, 3).map(({ settings }) => settings)).toEqual([
      { tokenizer: "words" },
      { tokenizer: "bpe", "bpe.vocabSize": 300 },
      { tokenizer: "bpe", "bpe.vocabSize": 400 },
    ]);
    expect(steps.map(({ needs }) => needs.map((need) => steps.indexOf(need)))).toEqual([
      [],
      [3],
      [4],
      [],
      [],
    ]);
    expect(steps[2].trial.files.tokenizer[0].hash).toBe(runKey(steps[4].trial));
  });

  it("draws different trials within the ranges, and more trials keep the earlier ones", async () => {
    const draw = (trials: number, seed: number) =>
      settingsOf(
        `nb: { random: { trials: ${trials}, seed: ${seed} }, sweep: { alpha: { from: 0.01, to: 1, log: true }, order: { from: 1, to: 3 } } }`,
      );
    await fc.assert(
      fc.asyncProperty(fc.nat(), async (seed) => {
        const many = await draw(200, seed);
        expect(many.slice(0, 5)).toEqual(await draw(5, seed));
        expect(new Set(many.map((settings) => JSON.stringify(settings))).size).toBe(200);
        expect(new Set(many.map(({ order }) => order))).toEqual(new Set([1, 2, 3]));
        const alphas = many.map(({ alpha }) => alpha as number);
        expect(alphas.every((alpha) => alpha >= 0.01 && alpha <= 1)).toBe(true);
        expect(Math.abs(alphas.filter((alpha) => alpha < 0.1).length - 100)).toBeLessThan(30);
      }),
      { seed: 1, numRuns: 3 },
    );
    expect(await draw(3, 1)).not.toEqual(await draw(3, 2));
  });

  it("stops drawing when the values run out", async () => {
    expect(await settingsOf("nb: { random: 50, sweep: { order: [1, 2] } }")).toHaveLength(2);
  });

  it("trains word vectors on one thread, and keeps the shared dev data from them", async () => {
    const [{ trial, test }] = await plan(withModels("skipgram:", "mlp: { options: { vectors: skipgram } }"));
    expect([trial.options, trial.score, test]).toEqual([{ threads: 1 }, undefined, undefined]);
  });
});

describe("the file", () => {
  it("types each value by its option", async () => {
    const [{ trial }] = await plan(
      withModels(
        "nb: { options: { header: no, negation: yes, alpha: 1e-3, textColumn: 2, negators: null_ } }",
      ),
    );
    expect(trial.options).toEqual({
      header: "no",
      negation: true,
      alpha: 0.001,
      textColumn: "2",
      negators: "null_",
    });
  });

  it("follows anchors and merges, with any name for a model", async () => {
    const steps = await plan(
      withModels(
        "__proto__: &base { kind: nb, options: { alpha: 3 } }",
        "constructor: { kind: svm, <<: *base, options: }",
        "žodis: *base",
      ),
    );
    expect(steps.map(({ model, trial }) => [model.name, trial.kind, trial.options])).toEqual([
      ["__proto__", "nb", { alpha: 3 }],
      ["constructor", "svm", {}],
      ["žodis", "nb", { alpha: 3 }],
    ]);
  });

  it("gives one key however the file is saved, and whether or not a default is written", async () => {
    const text = withModels("nb: { options: { alpha: 3 } }");
    const saved = [
      text,
      `\ufeff${text.replaceAll("\n", "\r\n")}`,
      Buffer.from(`\ufeff${text}`, "utf16le"),
      text.replace("alpha: 3", "seed: 1, alpha: 3.0"),
    ];
    const keys = new Set<string>();
    for (const each of saved) keys.add(runKey((await plan(each))[0].trial));
    expect(keys.size).toBe(1);
  });

  const bomb = Array.from(
    { length: 9 },
    (_, at) => `a${at + 1}: &a${at + 1} [${`*a${at}, `.repeat(9)}]\n`,
  ).join("");
  it.each([
    [
      withModels("a: { kind: logrge }"),
      /line 3: kind cannot be "logrge"; did you mean logreg\? The choices are auto, nb/,
    ],
    [
      withModels("nb:", "  options:", "    min-count: 2"),
      /line 5: nb has no "min-count"; did you mean minCount\?/,
    ],
    [withModels("nb: { options: { constructor: 1 } }"), /line 3: nb has no "constructor"; the choices are/],
    [withModels("nb: { alpha: 1 }"), /line 3: alpha is an option of nb, so it goes under "options"/],
    [withModels("nb: { options: { alpha: [1, 2] } }"), /line 3: .* goes under sweep/],
    [
      withModels("nb: { options: { order: 1.5 } }"),
      /line 3: order must be a whole number from 0 to \d+, not "1.5"/,
    ],
    [
      withModels("bpe: { sweep: { vocabSize: [300,000] } }"),
      /line 3: vocabSize must be a whole number .*"000"/,
    ],
    [withModels("nb: { metric: f1 }"), /line 3: metric cannot be "f1"; .* accuracy, macroF1/],
    [withModels("nb: { options: { alpha: 1 }, sweep: { alpha: [2] } }"), /line 3: alpha is under both/],
    [withModels("nb: { sweep: { alpha: { from: 1, to: 2 } } }"), /line 3: the range of alpha needs "steps"/],
    [
      withModels("nb: { sweep: { alpha: { from: 2, to: 1, steps: 3 } } }"),
      /line 3: the range of alpha must rise/,
    ],
    [withModels("ngram: { sweep: { lowercase: [yes, no] } }"), /line 3: lowercase changes what is predicted/],
    [
      withModels("pieces: { kind: bpe }", "ngram: { options: { tokenizer: peices } }"),
      /line 4: .* did you mean pieces\?/,
    ],
    [
      withModels("nb:", "ngram: { options: { tokenizer: nb } }"),
      /line 4: tokenizer takes a tokenizer model, and nb is of kind nb/,
    ],
    [
      withModels("nb: { options: { featureModel: svm } }", "svm: { options: { featureModel: nb } }"),
      /line 4: .* nb needs svm needs nb/,
    ],
    [withModels("nb: { data: { train: gone.csv } }"), /line 3: there is no file "gone.csv"/],
    [
      withModels("nb: { data: { dev: no }, sweep: { order: [1, 2] } }"),
      /line 3: nb has 2 trials and no dev data/,
    ],
    [withModels("nb: { data: { test: copy.txt } }"), /line 3: the test data is the same as the dev data/],
    [withModels("nb: { data: { dev: no }, sweep: { seed: [1, 2] } }"), /write "dev: 0.2"/],
    [withModels("nb: { data: { dev: 20 } }"), /line 3: dev must be a file, or a share from 0.01 to 0.9/],
    [withModels("nb: { data: { dev: 0.5, test: 50% } }"), /line 3: .* leave nothing to train on/],
    [withModels("nb: { data: { tune: 0.1 } }"), /line 3: tune cannot be a share/],
    [withModels("ngram: { data: { dev: 0.2 } }"), /line 3: only a classifier can hold out a share/],
    [
      withModels("nb: { data: { dev: 0.2 }, sweep: { textColumn: [a, b] } }"),
      /line 3: textColumn changes which/,
    ],
    [
      withModels("nb: { data: { dev: 0.2 }, options: { featureModel: svm } }", "svm:"),
      /line 4: svm feeds nb, and would learn from the examples that nb holds out of "train.txt"/,
    ],
    [
      withModels("ngram: { options: { tokenizer: bpe } }", "bpe: { data: [train.txt, test.txt] }"),
      /line 1: the test data is the same as the training data of bpe, which feeds ngram/,
    ],
    [withModels("nb: { data: . }"), /line 3: the results would be read as part of "."/],
    [
      withModels("nb: { sweep: { seed: { from: 1, to: 9000 }, minCount: { from: 1, to: 9000 } } }"),
      /line 3: .* past 10,000 trials/,
    ],
    [withModels("../up: { kind: nb }"), /line 3: "..\/up" cannot name a model/],
    [withModels("nb:", "nb:"), /line 4: "nb" is set on line 3 already/],
    [withModels("nb: !!js/function x"), /line 3: this is not valid YAML/],
    [`${DATA}models:\n\tnb:\n`, /line 3: this is not valid YAML: Tabs/],
    [`a0: &a0 x\n${bomb}`, /line 7: with its aliases filled in/],
    ["models: &a { nb: *a }", /line 1: there is no anchor &a/],
    ["", /line 1: an experiment needs "models"/],
  ])("names the line of mistake %#", async (text, message) => {
    await expect(plan(text)).rejects.toThrow(message);
    expect(existsSync(path("e.runs"))).toBe(false);
  });
});

describe("the JSON Schema", () => {
  const validate = new Ajv().compile(experimentSchema());

  it("accepts the examples of the manual, as the reader does", async () => {
    const page = readFileSync(new URL("../../../../docs/experiments.md", import.meta.url), "utf8");
    const examples = [...page.matchAll(/```yaml\n([^]*?)```/g)].map(([, text]) => text);
    expect(examples.length).toBeGreaterThan(1);
    mkdirSync(path("manual"));
    for (const text of examples) {
      for (const [name] of text.matchAll(/\w+\.(csv|txt|conll)/g)) write(`manual/${name}`, name);
      expect(validate(parse(text)), JSON.stringify(validate.errors)).toBe(true);
      expect((await readExperiment(write("manual/e.yaml", text))).models).not.toEqual([]);
    }
  });

  it.each([
    "a: { kind: nb, options: { cost: 1 } }",
    "nb: { sweep: { variant: [odd] } }",
    "svm: { metric: f1 }",
    "a: {}",
  ])("refuses %s", (model) => expect(validate(parse(withModels(model)))).toBe(false));
});
