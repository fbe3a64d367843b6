import { existsSync } from "node:fs";
import {
  type Classifier,
  type ClassifierTrainer,
  comparisonOptions,
  type Controls,
  datasheetOptions,
  type Example,
  type Option,
  OptionError,
  type OptionSchema,
  quote,
  type Source,
} from "@woodchuck/core";
import { exampleReaderOptions, isModelFile } from "@woodchuck/core/node";
import { Command } from "commander";
import { addFlags, without } from "../flags";
import { type Kind, kinds } from "../kinds";
import { optionsWithModels } from "../model-options";
import { openModel } from "../models";

export const classifierKinds = new Map(
  Object.entries(kinds).filter(([, { input }]) => input.options === exampleReaderOptions),
);

/** The options of all kinds of classifier. They have no defaults here, so each kind keeps its own. */
export function sharedOptions(): OptionSchema {
  const shared: Record<string, Option<unknown>> = {};
  for (const { options } of classifierKinds.values()) {
    for (const [name, declared] of Object.entries(options)) {
      if (name in comparisonOptions || name in datasheetOptions || name in exampleReaderOptions) continue;
      const choices = declared.choices && [
        ...new Set([...(shared[name]?.choices ?? []), ...declared.choices]),
      ];
      shared[name] = { ...(shared[name] ?? declared), choices, fallback: undefined };
    }
  }
  return shared;
}

/** A kind with settings of its own, as in `logreg:order=1,no-lowercase`, or else a saved model. */
export type Contender = { kind: Kind; settings: object } | { kind?: undefined; model: Classifier };

export async function parseContender(argument: string, controls: Controls): Promise<Contender> {
  const [name, ...rest] = argument.split(":");
  const kind = classifierKinds.get(name);
  if (kind) {
    // The data is read once for all, so the reader's options are no contender's own.
    const options = without(kind.options, exampleReaderOptions);
    return { kind, settings: parseSettings(argument, rest.join(":"), options) };
  }
  if (!existsSync(argument) || !(await isModelFile(argument))) {
    const names = [...classifierKinds.keys()].join(", ");
    throw new OptionError(
      `${quote(argument)} is no model file and no kind of classifier; the kinds are ${names}`,
    );
  }
  const model = await openModel(argument, controls);
  if (model.family === "classifier") return { model };
  throw new OptionError(
    `${argument} is a model of kind ${model.provenance.kind}, and this needs a classifier`,
  );
}

/** Settings are the kind's flags without their dashes. */
function parseSettings(argument: string, list: string, options: OptionSchema): object {
  const parser = addFlags(new Command(), options)
    .helpOption(false)
    .configureOutput({ outputError: () => undefined })
    .exitOverride(({ message }) => {
      throw new OptionError(`in ${quote(argument)}: ${message.replace(/^error: /, "").replace("\n", " ")}`);
    });
  const flags = splitSettings(list, parser).map((setting) => `--${setting}`);
  const values = Object.entries(parser.parse(flags, { from: "user" }).opts());
  return Object.fromEntries(values.filter(([name]) => parser.getOptionValueSource(name) === "cli"));
}

/** Cuts at commas, except those within a text that is a list itself, as in `negators=no,not,order=1`. */
function splitSettings(list: string, parser: Command): string[] {
  const flagIn = (setting: string) =>
    parser.options.find(({ long }) => long === `--${setting.split("=")[0].trim()}`);
  const settings: string[] = [];
  for (const part of list.split(",").filter((part) => part.trim() !== "")) {
    const last = settings.at(-1) ?? "";
    // Only a list of pairs goes on with a pair. After any other, that is a misspelt setting.
    const fits = last.split("=").length > (part.includes("=") ? 2 : 1);
    if (fits && !flagIn(part) && flagIn(last)?.flags.endsWith("<text>"))
      settings[settings.length - 1] += `,${part}`;
    else settings.push(part);
  }
  return settings.map((setting) => setting.trim());
}

/** `shared` holds flags for every kind that has them. A contender's own settings come first. */
export async function prepare(
  contender: Contender,
  shared: object,
  dev: Source<Example> | undefined,
): Promise<ClassifierTrainer | Classifier> {
  if (!contender.kind) return contender.model;
  const { options, train, takesDev } = contender.kind;
  const settings = await optionsWithModels(options, { ...shared, ...contender.settings });
  return (examples, controls) =>
    train(examples, { ...settings, ...controls, ...(takesDev && dev && { dev }) }) as Promise<Classifier>;
}
