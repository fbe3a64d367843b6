import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { readCorpus } from "@woodchuck/core/node";
import { describe, expect, it } from "vitest";
import { dataPath, hasData } from "#testing";
import { trainNgram } from "./train";

const unzipped = (name: string) => gunzipSync(readFileSync(dataPath(name))).toString();

describe.runIf(hasData())("beside KenLM", () => {
  it("has the n-grams and values that lmplz gives", async () => {
    const expected = new Map<string, number[]>();
    for (const line of unzipped("arpa/sample.4gram.arpa.gz").split("\n")) {
      const [probability, words, backoff = "0"] = line.split("\t");
      if (words) expected.set(words, [words === "<s>" ? -Infinity : Number(probability), Number(backoff)]);
    }
    const model = await trainNgram(readCorpus(dataPath("arpa/sample.txt")), {
      order: 4,
      tokenizer: "whitespace",
    });
    let worst = 0;
    for (const { order, ids, log10Probabilities, log10Backoffs } of model.rows()) {
      log10Probabilities.forEach((probability, row) => {
        const tokens = Array.from(ids.subarray(row * order, (row + 1) * order), (id) =>
          model.vocabulary.tokenAt(id),
        );
        const [theirs, backoff] = expected.get(tokens.join(" ")) ?? [NaN, NaN];
        expected.delete(tokens.join(" "));
        const difference = probability === theirs ? 0 : Math.abs(probability - theirs);
        worst = Math.max(worst, difference, Math.abs((log10Backoffs?.[row] ?? 0) - backoff));
      });
    }
    expect(worst).toBeLessThan(1e-5);
    expect(expected.size).toBe(0);
  });

  it("has its perplexity on the Penn Treebank", async () => {
    const model = await trainNgram(readCorpus(dataPath("ptb/train.txt.gz")), {
      tokenizer: "whitespace",
      threads: 1,
    });
    const { ids } = model.vocabulary.encodeLines(unzipped("ptb/test.txt.gz").trimEnd());
    const total = model.scoreIds(ids).log10Probabilities.reduce((sum, value) => sum + value, 0);
    expect(ids.length).toBe(82_430);
    expect(10 ** (-total / ids.length)).toBeCloseTo(141.19, 1);
  });
});
