import { type Controls, option, pickOptions } from "@woodchuck/core";
import { readDocuments, STDIN, textReaderOptions } from "@woodchuck/core/node";
import type { Command } from "commander";
import { familyOf, type PredictFlags } from "../families/family";
import { languagePredictOptions } from "../families/language-predict";
import { predictRows, taggerPredictOptions } from "../families/tagger-rows";
import { addFlags, addOutputFlags, type OutputFlags, withExample } from "../flags";
import { checkFlagsFit, columnsOf, openModel } from "../models";
import { answerer, type Answers, type Task } from "../prediction/answers";
import { shareWork, threadOptions } from "../prediction/threads";
import { grouped, safeOnTerminal, write } from "../terminal/output";
import { withProgress } from "../terminal/progress";

const predictOptions = {
  resultsOnly: option.flag(false, "print a line for each row of a table, and none of its own columns"),
  ...threadOptions,
};

export default function define(command: Command): void {
  command
    .argument("<model>", "the model to apply")
    .argument(
      "[file]",
      "a text on each line, or a table, to which a classifier, tagger, language model or word vectors add columns; for a tagger also CoNLL or CoNLL-U; - is standard input",
      STDIN,
    )
    .option(
      "--explain",
      "add the label's probability and the features behind it, each token's log-probability, each tag's probability, or the tokens behind the ids",
    )
    .option("--no-special-tokens", "tokenizers: read special tokens in the text as plain text")
    .option("--no-template", "tokenizers: leave out the tokens that a tokenizer.json puts around each text")
    .option("--truncate", "tokenizers: apply the truncation that a tokenizer.json sets")
    .option("--pad", "tokenizers: apply the padding that a tokenizer.json sets")
    .action((modelPath: string, path: string, flags: OutputFlags & PredictFlags) =>
      withProgress(flags, (controls) => predict(modelPath, path, flags, controls)),
    );
  addFlags(command, predictOptions);
  addFlags(command, languagePredictOptions, "Language models:");
  addFlags(command, taggerPredictOptions, "Taggers:");
  addFlags(
    addOutputFlags(command, "print only the results, as JSON Lines, with every label's probability"),
    textReaderOptions,
    "Reading the data:",
  );
  withExample(
    command,
    'echo "my card is lost" | woodchuck predict tickets.wck',
    "woodchuck predict tickets.wck inbox.csv > sorted.csv",
    'echo "Ana flew to Lima." | woodchuck predict names.wck --json',
    "woodchuck predict news.wck crawl.jsonl --max-perplexity 1500 > clean.jsonl",
  );
}

async function predict(
  modelPath: string,
  path: string,
  flags: PredictFlags,
  controls: Controls,
): Promise<void> {
  const { resultsOnly, threads } = pickOptions(predictOptions, flags);
  const model = await openModel(modelPath, controls);
  checkFlagsFit(model, modelPath, flags, languagePredictOptions);
  checkFlagsFit(model, modelPath, flags, taggerPredictOptions, "tagger");
  const bytes = model.family === "tagger" ? await predictRows(model, path, flags, controls) : undefined;
  if (model.family === "tagger" && !bytes) return;
  const family = familyOf(model);

  // A record with its scores is the JSON that a filter wants.
  const extendsJson = flags.json && model.family === "language-model";
  const adds = !resultsOnly && (!flags.json || extendsJson);
  const batches = readDocuments(path, {
    ...pickOptions(textReaderOptions, flags),
    ...controls,
    bytes,
    preferredColumns: columnsOf(model),
    addedColumns: adds ? (family.batchPredictor ?? family.annotator)?.(flags).columns : undefined,
    onlyJsonLines: extendsJson,
    skipLabelWords: model.family === "classifier",
  });
  const work = shareWork<Task, Answers>(
    model,
    { type: "predict", modelPath, flags },
    path,
    threads,
    answerer(family, flags),
  );
  const total = { kept: 0, read: 0 };
  try {
    for await (const { documents, withValues } of batches) {
      await work.add({ documents, asColumns: withValues !== undefined }, async ({ output, kept }) => {
        total.kept += kept;
        total.read += documents.length;
        if (withValues)
          await write(safeOnTerminal(withValues(output as Exclude<Answers["output"], string[]>)));
        else for (const part of output as string[]) await write(safeOnTerminal(part));
      });
    }
  } finally {
    await work.finish();
  }
  if ("maxPerplexity" in flags)
    controls.onProgress?.({ type: "note", message: `kept ${grouped(total.kept)} of ${grouped(total.read)}` });
}
