import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { type Controls, option, OptionError, pickOptions } from "@woodchuck/core";
import { readDocuments, startWorkerPool, STDIN, textReaderOptions } from "@woodchuck/core/node";
import type { Command } from "commander";
import { familyOf, type PredictFlags } from "../families/family";
import { addFlags, addOutputFlags, type OutputFlags, withExample } from "../flags";
import { columnsOf, openModel } from "../models";
import { answerer, type Answers, type Job, type Task } from "../prediction/answers";
import { SharedWork, TASKS_PER_THREAD } from "../prediction/shared-work";
import { printable, write } from "../terminal/output";
import { withProgress } from "../terminal/progress";

/** Beyond this, the thread that reads and prints cannot keep the others busy. */
const USEFUL_THREADS = 8;

const predictOptions = {
  resultsOnly: option.flag(false, "print a line for each row of a table, and none of its own columns"),
  threads: option.integer(
    undefined,
    `threads for a long job (default: one per core, up to ${USEFUL_THREADS})`,
    {
      min: 1,
      max: 256,
    },
  ),
};

export default function define(command: Command): void {
  command
    .argument("<model>", "the model to apply")
    .argument(
      "[file]",
      "a text on each line, or a table, to which a classifier adds columns; - is standard input",
      STDIN,
    )
    .option(
      "--explain",
      "add the label's probability and the features behind it, or the tokens behind the ids",
    )
    .option("--no-special-tokens", "tokenizers: read special tokens in the text as plain text")
    .option("--no-template", "tokenizers: leave out the tokens that a tokenizer.json puts around each text")
    .option("--truncate", "tokenizers: apply the truncation that a tokenizer.json sets")
    .option("--pad", "tokenizers: apply the padding that a tokenizer.json sets")
    .action((modelPath: string, path: string, flags: OutputFlags & PredictFlags) =>
      withProgress(flags, (controls) => predict({ modelPath, flags }, path, controls)),
    );
  addFlags(command, predictOptions);
  addFlags(
    addOutputFlags(command, "print only the results, as JSON Lines, with every label's probability"),
    textReaderOptions,
    "Reading the data:",
  );
  withExample(
    command,
    'echo "my card is lost" | woodchuck predict tickets.wck',
    "woodchuck predict tickets.wck inbox.csv > sorted.csv",
  );
}

async function predict(job: Job, path: string, controls: Controls): Promise<void> {
  const { modelPath, flags } = job;
  const { resultsOnly, threads = Math.min(availableParallelism(), USEFUL_THREADS) } = pickOptions(
    predictOptions,
    flags,
  );
  const model = await openModel(modelPath, controls);
  const family = familyOf(model);
  if (!family.predictor)
    throw new OptionError(`${modelPath} holds word vectors, which predict nothing; try "woodchuck similar"`);

  const batches = readDocuments(path, {
    ...pickOptions(textReaderOptions, flags),
    ...controls,
    preferredColumns: columnsOf(model),
    addedColumns: flags.json || resultsOnly ? undefined : family.annotator?.(flags).columns,
    skipLabelWords: model.family === "classifier",
  });
  const workerPath = fileURLToPath(new URL("predict-worker.js", import.meta.url));
  const work = new SharedWork<Task, Answers>(
    answerer(family, flags),
    threads > 1 ? () => startWorkerPool(workerPath, threads - 1, job, TASKS_PER_THREAD) : undefined,
  );
  try {
    for await (const { documents, withValues } of batches) {
      await work.add({ documents, asColumns: withValues !== undefined }, async (answers) => {
        if (withValues) await write(safeOnTerminal(withValues(answers as Exclude<Answers, string[]>)));
        else for (const part of answers as string[]) await write(part);
      });
    }
  } finally {
    await work.finish();
  }
}

/** A table is copied exactly, except that it must not drive a terminal. */
const safeOnTerminal = (text: string) =>
  process.stdout.isTTY ? text.replace(/[^\P{Cc}\t\r\n]/gu, printable) : text;
