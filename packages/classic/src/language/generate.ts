import {
  type Given,
  indices,
  type LanguageModel,
  option,
  Random,
  type Resolved,
  resolveOptions,
} from "@woodchuck/core";
import { readPrompt } from "./next-tokens";
import { sample, samplingOptions } from "./sampling";

export const generateOptions = {
  prompt: /* @__PURE__ */ option.text("the text to go on from"),
  count: /* @__PURE__ */ option.integer(1, "how many texts to make", { min: 1 }),
  sentences: /* @__PURE__ */ option.integer(1, "sentences in each text, one to a line", { min: 1 }),
  maxTokens: /* @__PURE__ */ option.integer(200, "stop a text after this many new tokens", {
    min: 1,
    max: 1_000_000,
  }),
  ...samplingOptions,
  allowUnknown: /* @__PURE__ */ option.flag(false, "let <unk> be drawn"),
  seed: /* @__PURE__ */ option.integer(undefined, "fixes the result (default: a new one each time)"),
};

export type GenerateOptions = Given<typeof generateOptions>;

export interface Generation {
  /** The prompt as it was given, and its continuation. */
  readonly text: string;
  /** How many tokens were drawn, with the end of each sentence. */
  readonly tokens: number;
  /** False if `maxTokens` cut it short. */
  readonly finished: boolean;
}

/** Draws `count` texts from a model, each when it is asked for. */
export function* generateTexts(model: LanguageModel, options: GenerateOptions = {}): Generator<Generation> {
  const settings = resolveOptions(generateOptions, options);
  const random = new Random(settings.seed ?? Math.random() * 2 ** 31);
  const { vocabulary } = model;
  const { prompt = "", allowUnknown } = settings;
  const barred = indices(allowUnknown ? 0 : vocabulary.size).filter((id) => vocabulary.isUnknown(id));
  const { state, open } = readPrompt(model, prompt);
  // The last line is decoded with its prompt, since what joins two tokens depends on both.
  const promptLength = vocabulary.decode(open).length;
  for (let made = 0; made < settings.count; made++) {
    const { lines, tokens, finished } = drawLines(model, state, barred, settings, random);
    const text = lines.map((ids, line) => vocabulary.decode(line === 0 ? [...open, ...ids] : ids)).join("\n");
    const added = text.slice(promptLength);
    yield { text: prompt + (/\s$/.test(prompt) ? added.replace(/^ /, "") : added), tokens, finished };
  }
}

/** Draws one text. */
export function generateText(model: LanguageModel, options: Omit<GenerateOptions, "count"> = {}): string {
  const [{ text }] = generateTexts(model, options);
  return text;
}

function drawLines(
  model: LanguageModel,
  state: unknown,
  barred: Int32Array,
  settings: Resolved<typeof generateOptions>,
  random: Random,
) {
  const { endId } = model.vocabulary;
  const lines: number[][] = [[]];
  for (let tokens = 1; tokens <= settings.maxTokens; tokens++) {
    const weights = model.distribution(state);
    for (const id of barred) weights[id] = 0;
    const drawn = sample(weights, settings, random);
    // Without smoothing, a context may have nothing to follow it.
    const id = drawn < 0 ? endId : drawn;
    if (id !== endId) lines[lines.length - 1].push(id);
    else if (lines.length === settings.sentences) return { lines, tokens, finished: true };
    else lines.push([]);
    state = model.advance(state, id).state;
  }
  return { lines, tokens: settings.maxTokens, finished: false };
}
