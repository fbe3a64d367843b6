import { datasheetOptions, type OptionSchema, pickOptions } from "@woodchuck/core";
import { type ColumnNames, saveModel } from "@woodchuck/core/node";
import type { Command } from "commander";
import { familyOf } from "../families/family";
import { addFlags, addOutputFlags, type OutputFlags, withExample } from "../flags";
import { type Kind, kinds } from "../kinds";
import { modelFlags, optionsWithModels } from "../model-options";
import { checkModelOutput, withColumns } from "../models";
import { grouped, printReport } from "../terminal/output";
import { withProgress } from "../terminal/progress";

interface Flags extends OutputFlags {
  output: string;
  dev?: string;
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
      .action((paths: string[], flags: Flags) => run(name, kind, paths, flags));
    if (kind.takesDev) command.option("--dev <data>", "held-out data that decides when to stop");
    addOutputFlags(command);
    addFlags(command, without(kind.options, datasheetOptions), "Model:");
    addFlags(command, kind.input.options, "Reading the data:");
    addFlags(command, datasheetOptions, "Notes for the model's datasheet:");
    withExample(command, `woodchuck train ${name} ${kind.input.example} -o model.wck`);
  }
}

const without = (schema: OptionSchema, others: OptionSchema) =>
  Object.fromEntries(Object.entries(schema).filter(([name]) => !(name in others)));

async function run(
  name: string,
  { input, options, train }: Kind,
  paths: string[],
  flags: Flags,
): Promise<void> {
  const startedAt = performance.now();
  const { output, dev } = flags;
  await checkModelOutput(output, [
    ...paths,
    ...(dev ? [dev] : []),
    ...modelFlags(options, flags).map(([, path]) => path),
  ]);
  const settings = await optionsWithModels(options, flags);
  const columns: ColumnNames = {};
  const model = await withProgress(flags, (controls) => {
    const read = (files: string[]) =>
      input.read(files, { ...pickOptions(input.options, flags), ...controls }, columns);
    return train(read(paths), {
      ...settings,
      ...controls,
      ...(dev !== undefined && { dev: read([dev]) }),
    });
  });
  await saveModel(withColumns(model, columns), output);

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
}
