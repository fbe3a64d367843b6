import { type LanguageEvaluation, NgramModel, PerplexityMeter } from "@woodchuck/classic";
import { DataError, type LanguageModel, pickOptions, ProgressMeter } from "@woodchuck/core";
import { displayName, readCorpus, textReaderOptions } from "@woodchuck/core/node";
import { NeuralLanguageModel } from "@woodchuck/neural";
import { shareWork } from "../prediction/threads";
import { grouped, percent } from "../terminal/output";
import type { EvaluateOptions, Family } from "./family";
import { languagePrediction } from "./language-predict";

export function languageModelFamily(model: LanguageModel): Family {
  const ngrams = model instanceof NgramModel && model.ngramCounts.reduce((sum, count) => sum + count);
  const weights = model instanceof NeuralLanguageModel && model.parameterCount;
  return {
    facts: { types: model.vocabulary.size, ...(ngrams && { ngrams }), ...(weights && { weights }) },

    async evaluate(path, options) {
      const scores = await measure(model, path, options);
      const { perplexity, perplexityWithoutOov, tokens, sentences, oov, carryContext } = scores;
      const context = carryContext
        ? "context carries from line to line; --no-carry-context scores each alone"
        : "each line is scored alone; --carry-context scores running text";
      return {
        json: scores,
        lines: [
          `perplexity ${perplexity.toFixed(2)}, or ${perplexityWithoutOov.toFixed(2)} without unknown words`,
          `${grouped(tokens)} tokens in ${grouped(sentences)} sentences, ${grouped(oov)} unknown (${percent(oov / tokens)})`,
          ...(model.remembersSentences ? [context] : []),
        ],
      };
    },

    batchPredictor: (flags) => languagePrediction(model, flags),
  };
}

async function measure(
  model: LanguageModel,
  path: string,
  options: EvaluateOptions,
): Promise<LanguageEvaluation> {
  const { onProgress, signal, preferredColumns, carryContext } = options;
  const meter = new PerplexityMeter(model, { carryContext });
  const progress = new ProgressMeter(options, "scoring", "tokens");
  // Running text must be scored in order.
  const threads = meter.carryContext ? 1 : options.threads;
  const work = shareWork(model, { type: "measure" }, path, threads, (passage: string) =>
    meter.measure(passage),
  );
  const reading = { ...pickOptions(textReaderOptions, options), onProgress, signal, preferredColumns };
  let tokens = 0;
  try {
    for await (const passage of readCorpus(path, reading)) {
      options.watch?.(passage);
      await work.add(passage, async (sums) => {
        meter.add(sums);
        tokens += sums.tokens;
        if (progress.advance(sums.tokens)) await progress.pause();
      });
    }
  } finally {
    await work.finish();
  }
  if (tokens === 0) throw new DataError(`${displayName(path)} has no words to score`);
  return meter.result();
}
