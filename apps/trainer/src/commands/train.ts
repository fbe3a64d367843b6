import { datasheetOptions } from "@woodchuck/core";
import { saveModel } from "@woodchuck/core/node";
import type { Command } from "commander";
import { CheckpointFile, Interruption } from "../checkpoints";
import { familyOf } from "../families/family";
import { addFlags, addOutputFlags, type OutputFlags, withExample, withFlags, without } from "../flags";
import { type Kind, kinds } from "../kinds";
import { modelFlags } from "../model-options";
import { checkOutputOf, MODEL_FILE } from "../output-files";
import { addReportFlag, checkReportPath, type ReportFlag, writeReport } from "../report/report-file";
import { grouped, printable, printReport } from "../terminal/output";
import { withProgress } from "../terminal/progress";
import { prepareTraining } from "../training";

interface Flags extends OutputFlags, ReportFlag {
  output: string;
  dev?: string;
  resume?: boolean;
}

export default function define(train: Command): void {
  train.commandsGroup("Kinds:").helpCommand(false).usage("<kind> <data...> -o <model> [options]");
  train.on("command:*", ([name]: string[]) =>
    train.error(`error: "${name}" is no kind of model; the kinds are ${Object.keys(kinds).join(", ")}`),
  );
  for (const [name, kind] of Object.entries(kinds)) {
    const command = train
      .command(name)
      .description(kind.summary)
      .argument("<data...>", kind.input.description)
      .requiredOption("-o, --output <model>", "the model file to write")
      .action((paths: string[], flags: Flags) => run(name, kind, paths, flags).catch(reportInterruption));
    if (kind.takesDev) command.option("--dev <data>", "held-out data on which training tunes the model");
    if (kind.resumes)
      command.option("--resume", "go on from <model>.checkpoint, which Ctrl-C or a crash left");
    addOutputFlags(addReportFlag(command));
    // An option that the reader and the trainer share has one flag, which reaches both.
    addFlags(command, without(kind.options, { ...datasheetOptions, ...kind.input.options }), "Model:");
    addFlags(command, kind.input.options, "Reading the data:");
    addFlags(command, datasheetOptions, "Notes for the model's datasheet:");
    withExample(command, `woodchuck train ${name} ${kind.input.example} -o model.wck`);
  }
}

function reportInterruption(error: unknown): void {
  if (!(error instanceof Interruption)) throw error;
  console.error(`woodchuck: ${printable(withFlags(error.message))}`);
  process.exitCode = error.exitStatus;
}

async function run(name: string, kind: Kind, paths: string[], flags: Flags): Promise<void> {
  const startedAt = performance.now();
  const { output, dev, report: reportPath } = flags;
  const files = modelFlags(kind.options, flags).map(([, path]) => path);
  const inputs = [...paths, ...(dev ? [dev] : []), ...files];
  await checkOutputOf(MODEL_FILE, output, inputs);
  if (reportPath !== undefined) await checkReportPath(reportPath, inputs, output);
  const report = reportPath
    ? new (await import("../report/training-report")).TrainingReport(kind, paths, dev)
    : undefined;
  const checkpoint = kind.resumes ? await CheckpointFile.of(output, inputs, flags.resume) : undefined;
  const { train, finish } = await prepareTraining(kind, paths, dev, flags, report?.watching);
  const model = await withProgress(flags, (shown) => {
    const controls = report?.following(shown) ?? shown;
    return checkpoint ? checkpoint.keep(controls, finish, train) : train(controls);
  });
  await saveModel(finish(model), output);
  await checkpoint?.remove();

  const seconds = (performance.now() - startedAt) / 1000;
  const { facts } = familyOf(model);
  const sizes = Object.entries(facts).map(
    ([fact, value]) => `${grouped(Array.isArray(value) ? value.length : Number(value))} ${fact}`,
  );
  const { training, datasheet } = model.provenance;
  const [unit, count] = Object.entries(datasheet)[0];
  const amount = `${grouped(Number(count))} ${unit}`;
  const json = { kind: name, output, seconds, ...facts, ...training, data: datasheet };
  await printReport(
    {
      json,
      lines: [`saved ${output}: ${name}, ${sizes.join(", ")}, from ${amount}, in ${seconds.toFixed(1)} s`],
    },
    flags.json,
  );
  if (reportPath && report)
    await writeReport(reportPath, () =>
      withProgress(flags, (controls) => report.page(model, output, controls)),
    );
}
