import { gzipSync } from "node:zlib";
import { exportWord2vec } from "@woodchuck/classic";
import { type Controls, encodeUtf8 } from "@woodchuck/core";
import { checkOutput, writeOutput } from "@woodchuck/core/node";
import { exportTokenizerJson } from "@woodchuck/text";
import { type Command, Option } from "commander";
import { withExample } from "../flags";
import { openTokenizer, openWordVectors } from "../models";
import { withProgress } from "../terminal/progress";

const formats: Record<string, (modelPath: string, controls: Controls) => Promise<Uint8Array>> = {
  word2vec: async (...model) => exportWord2vec(await openWordVectors(...model), "binary"),
  "word2vec-text": async (...model) => exportWord2vec(await openWordVectors(...model), "text"),
  "tokenizer-json": async (...model) => encodeUtf8(exportTokenizerJson(await openTokenizer(...model))),
};

export default function define(command: Command): void {
  command
    .argument("<model>", "the model to export")
    .addOption(
      new Option("--format <name>", "the format to write")
        .choices(Object.keys(formats))
        .makeOptionMandatory(),
    )
    .requiredOption("-o, --output <file>", "the file to write; gzipped if its name ends in .gz")
    .action(async (modelPath: string, { format, output }: { format: string; output: string }) => {
      await checkOutput(output, [modelPath]);
      const bytes = await withProgress({}, (controls) => formats[format](modelPath, controls));
      await writeOutput(output, /\.gz$/i.test(output) ? gzipSync(bytes) : bytes);
    });
  withExample(
    command,
    "woodchuck export vectors.wck --format word2vec -o vectors.bin",
    "woodchuck export bpe.wck --format tokenizer-json -o tokenizer.json",
  );
}
