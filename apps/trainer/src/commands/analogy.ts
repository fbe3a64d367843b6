import { analogyOptions } from "@woodchuck/classic";
import { pickOptions } from "@woodchuck/core";
import type { Command } from "commander";
import { topOption, VECTOR_FILES } from "../families/vectors";
import { addFlags, addOutputFlags, type OutputFlags, withExample } from "../flags";
import { openWordVectors } from "../models";
import { aligned, printReport } from "../terminal/output";
import { withProgress } from "../terminal/progress";

const options = { top: topOption, method: analogyOptions.method };

export default function define(command: Command): void {
  command
    .argument("<model>", VECTOR_FILES)
    .arguments("<a> <b> <c>")
    .action(async (path: string, a: string, b: string, c: string, flags: OutputFlags) => {
      const { top, method } = pickOptions(options, flags);
      const vectors = await withProgress(flags, (controls) => openWordVectors(path, controls));
      const neighbours = vectors.analogy(a, b, c, top, method);
      const lines = aligned(neighbours.map(({ word, similarity }) => [word, similarity.toFixed(3)]));
      await printReport({ json: { neighbours }, lines }, flags.json);
    });
  addFlags(addOutputFlags(command), options);
  withExample(
    command,
    "woodchuck analogy vectors.wck man king woman",
    "woodchuck analogy vectors.wck france paris peru --method multiply",
  );
}
