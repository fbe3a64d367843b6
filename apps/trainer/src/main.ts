import { Command, CommanderError } from "commander";
import { version } from "../package.json";

/** Only the command that is called is loaded, which keeps every start quick. */
const commands: Record<
  string,
  [summary: string, load: () => Promise<{ default: (command: Command) => void }>]
> = {
  train: ["train a model on your text", () => import("./commands/train")],
  eval: ["score a model on test data", () => import("./commands/eval")],
  compare: ["cross-validate classifiers, and test which is best", () => import("./commands/compare")],
  run: ["train and rank the models of an experiment file", () => import("./commands/run")],
  predict: ["apply a model to each line of a file", () => import("./commands/predict")],
  generate: ["write text with a language model", () => import("./commands/generate")],
  next: ["list the likeliest next words", () => import("./commands/next")],
  rank: ["order candidate sentences by perplexity", () => import("./commands/rank")],
  interpolate: ["mix two language models", () => import("./commands/interpolate")],
  decode: ["turn token ids back into text", () => import("./commands/decode")],
  similar: ["list the words nearest to a word", () => import("./commands/similar")],
  analogy: ["complete: a is to b as c is to what?", () => import("./commands/analogy")],
  distance: ["measure the edit distance between two strings", () => import("./commands/distance")],
  nearest: ["find the words of a dictionary within a few edits", () => import("./commands/nearest")],
  spell: ["correct the spelling of a text", () => import("./commands/spell")],
  wer: ["score text by word and character error rate", () => import("./commands/wer")],
  export: ["write a model in another tool's format", () => import("./commands/export")],
  inspect: ["show what a model is and how it was trained", () => import("./commands/inspect")],
  tokenize: ["split text into tokens, and normalise them", () => import("./commands/tokenize")],
  stem: ["reduce the words of a text to their stems", () => import("./commands/stem")],
  sentences: ["split text into sentences", () => import("./commands/sentences")],
  count: ["count types and tokens, and fit Heaps' law", () => import("./commands/count")],
  phrases: ["list the phrases of a text or a model, such as new_york", () => import("./commands/phrases")],
  extract: ["find prices, sizes, numbers, addresses or your own pattern", () => import("./commands/extract")],
  substitute: ["rewrite text with a cascade of substitutions", () => import("./commands/substitute")],
  eliza: ["talk to ELIZA, with its script or yours", () => import("./commands/eliza")],
  "convert-tags": ["rewrite span tags in another scheme", () => import("./commands/convert-tags")],
  lemmatize: ["reduce words to their dictionary forms", () => import("./commands/lemmatize")],
  morph: ["analyse or generate words with a finite-state grammar", () => import("./commands/morph")],
  doctor: ["show which backends work here, and how to get the rest", () => import("./commands/doctor")],
  install: ["install a native backend", () => import("./commands/install")],
};

const program = new Command("woodchuck")
  .description("Train small, fast language models on your own text.")
  .version(version)
  .exitOverride()
  .configureOutput({
    outputError: (message, write) => write(message.replace(/^error/, "woodchuck").replace("\n(", " (")),
  })
  .addHelpText(
    "after",
    '\nExample:\n  woodchuck train logreg tickets.csv -o tickets.wck\n  echo "my card is lost" | woodchuck predict tickets.wck',
  );

const called = process.argv.slice(2).find((argument) => argument !== "help");
for (const [name, [summary, load]] of Object.entries(commands)) {
  const command = program.command(name).description(summary);
  if (name === called) (await load()).default(command);
}

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else (await import("./terminal/failure")).reportFailure(error);
}
