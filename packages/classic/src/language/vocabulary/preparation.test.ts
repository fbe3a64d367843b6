import { encodeModel } from "@woodchuck/core";
import { trainBpe } from "@woodchuck/text";
import { expect, test } from "vitest";
import { CORPUS } from "../../../test/language";
import { trainNgram } from "../../ngram/train";
import { interpolateModels } from "../interpolate";
import { decodeLanguageModel } from "../loaders";

const bpe = await trainBpe([CORPUS], { vocabSize: 262 });
const train = (text, options = {}) => trainNgram([text], { order: 2, ...options });

test.each([{ lowercase: true }, { tokenizer: "chars" }, { tokenizer: bpe }, { unknownClasses: true }])(
  "a vocabulary model brings its way of preparing text (%#)",
  async (options) => {
    const vocabulary = decodeLanguageModel(encodeModel(await train(CORPUS, options)));
    for (const repeated of [{}, options]) {
      const model = await train("Red fox 7", { vocabulary, ...repeated });
      const ids = ({ vocabulary }) =>
        Array.from(vocabulary.encode("Red fox 7"), (id) => vocabulary.tokenAt(id));
      expect(ids(model)).toEqual(ids(vocabulary));
      expect((await interpolateModels(vocabulary, model)).weight).toBe(0.5);
    }
  },
);

test("options against the vocabulary model's are refused, even if they are the defaults", async () => {
  const vocabulary = await train(CORPUS, { lowercase: true, tokenizer: bpe });
  const otherBpe = await trainBpe([CORPUS], { vocabSize: 260 });
  for (const options of [{ lowercase: false }, { tokenizer: "words" }, { tokenizer: otherBpe }])
    await expect(train(CORPUS, { vocabulary, ...options })).rejects.toThrow(`\`${Object.keys(options)[0]}\``);
});

test("models with the same tokens are not mixed if they prepare text differently", async () => {
  await expect(
    interpolateModels(await train(CORPUS), await train(CORPUS, { lowercase: true })),
  ).rejects.toThrow(/differ in `lowercase`/);
});

test("a high share of unknown words gets a note", async () => {
  const messages: unknown[] = [];
  await train("A B C d", { vocabulary: ["d"], onProgress: (event) => messages.push(event.message) });
  expect(messages).toContainEqual(expect.stringMatching(/^75% .* outside the vocabulary/));
});
