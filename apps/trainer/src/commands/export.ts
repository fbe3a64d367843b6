import { pipeline } from "node:stream";
import { createGzip, gzipSync } from "node:zlib";
import {
  compressOptions,
  exportArpa,
  exportWord2vec,
  NgramModel,
  vectorImportOptions,
} from "@woodchuck/classic";
import { type Controls, encodeUtf8, type Model, OptionError, type Source } from "@woodchuck/core";
import { exampleReaderOptions, saveModel, writeOutput } from "@woodchuck/core/node";
import { exportTokenizerJson } from "@woodchuck/text";
import { type Command, Option } from "commander";
import { addFlags, addOutputFlags, type OutputFlags, withExample } from "../flags";
import { openLanguageModel, openTokenizer } from "../models";
import { ARPA_FILE, checkOutputOf, MODEL_FILE, TOKENIZER_FILE, WORD2VEC_FILE } from "../output-files";
import { printReport, type Report } from "../terminal/output";
import { withProgress } from "../terminal/progress";
import { vectorsToExport } from "./export-vectors";
import { exportForWeb } from "./export-web";

interface Flags extends OutputFlags {
  format: keyof typeof fileKinds;
  output: string;
  test?: string;
}

type Exporter = (
  path: string,
  flags: Flags,
  controls: Controls,
) => Promise<{ bytes: Uint8Array | Source<Uint8Array>; report?: Report } | { model: Model }>;

const vectors =
  (layout: "binary" | "text"): Exporter =>
  async (...source) => ({ bytes: exportWord2vec(await vectorsToExport(...source), layout) });

const arpa: Exporter = async (path, _, controls) => {
  const model = await openLanguageModel(path, controls);
  if (!(model instanceof NgramModel))
    throw new OptionError(`ARPA holds one n-gram model, and the kind of ${path} is ${model.provenance.kind}`);
  const { tokenizer, lowercase, foldCase } = model.vocabulary.preprocessor.settings;
  if (tokenizer !== "whitespace" || lowercase || foldCase) {
    const message =
      "ARPA does not record how text was prepared; give it text that is split as the training text was";
    controls.onProgress?.({ type: "note", message });
  }
  return { bytes: exportArpa(model, controls) };
};

async function* gzipped(bytes: Uint8Array | Source<Uint8Array>): AsyncGenerator<Uint8Array> {
  if (bytes instanceof Uint8Array) {
    yield gzipSync(bytes);
    return;
  }
  // What is streamed runs to gigabytes. The lowest level is several times as fast, for an eighth more bytes.
  const gzip = createGzip({ level: 1, chunkSize: 2 ** 20 });
  // The pipeline's errors reach the reader of its last stream.
  yield* pipeline(bytes, gzip, () => {});
}

const formats: Record<keyof typeof fileKinds, Exporter> = {
  arpa,
  web: exportForWeb,
  wck: async (...source) => ({ model: await vectorsToExport(...source) }),
  word2vec: vectors("binary"),
  "word2vec-text": vectors("text"),
  "tokenizer-json": async (path, _, controls) => ({
    bytes: encodeUtf8(exportTokenizerJson(await openTokenizer(path, controls))),
  }),
};

const fileKinds = {
  arpa: ARPA_FILE,
  web: MODEL_FILE,
  wck: MODEL_FILE,
  word2vec: WORD2VEC_FILE,
  "word2vec-text": WORD2VEC_FILE,
  "tokenizer-json": TOKENIZER_FILE,
};

export default function define(command: Command): void {
  command
    .argument("<model>", "the model to export")
    .addOption(
      new Option(
        "--format <name>",
        "the format to write; web is a smaller .wck of a classifier, and wck converts a file of word vectors",
      )
        .choices(Object.keys(formats))
        .makeOptionMandatory(),
    )
    .requiredOption(
      "-o, --output <file>",
      "the file to write; except for web and wck, gzipped if its name ends in .gz",
    )
    .action(async (modelPath: string, flags: Flags) => {
      const { format, output, test } = flags;
      const forWeb = ["test", ...Object.keys(compressOptions)].find((name) => name in flags);
      if (forWeb && format !== "web") throw new OptionError(`\`${forWeb}\` goes only with --format web`);
      if ("vocabSize" in flags && !/^(wck|word2vec)/.test(format))
        throw new OptionError("`vocabSize` goes only with word vectors");
      await checkOutputOf(fileKinds[format], output, [modelPath, ...(test ? [test] : [])]);
      const report = await withProgress(flags, async (controls) => {
        const made = await formats[format](modelPath, flags, controls);
        if ("model" in made) return saveModel(made.model, output);
        const { bytes, report } = made;
        await writeOutput(output, /\.gz$/i.test(output) ? gzipped(bytes) : bytes);
        return report;
      });
      if (report) await printReport(report, flags.json);
    });
  addFlags(addOutputFlags(command), compressOptions, "For the web:");
  command.addOption(
    new Option("--test <data>", "report the accuracy before and after on this data").helpGroup(
      "For the web:",
    ),
  );
  addFlags(command, vectorImportOptions, "From a word2vec, GloVe or .vec file:");
  addFlags(command, exampleReaderOptions, "Reading the test data:");
  withExample(
    command,
    "woodchuck export tickets.wck --format web --max-features 20000 --test test.csv -o small.wck",
    "woodchuck export news.wck --format arpa -o news.arpa.gz",
    "woodchuck export vectors.wck --format word2vec -o vectors.bin",
    "woodchuck export glove.840B.300d.txt --format wck --vocab-size 400000 -o glove.wck",
    "woodchuck export bpe.wck --format tokenizer-json -o tokenizer.json",
  );
}
