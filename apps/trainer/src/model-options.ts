import { existsSync } from "node:fs";
import { OptionError, type OptionSchema, pickOptions, type Resolved } from "@woodchuck/core";
import { readLexicon, readLines } from "@woodchuck/core/node";

/** The files that flags name for options that take a model or a lexicon, as `[option, path]`. */
export function modelFlags(schema: OptionSchema, flags: object): [string, string][] {
  return Object.entries(flags).flatMap(([name, value]: [string, unknown]) => {
    if (!Object.hasOwn(schema, name)) return [];
    const { type, family, choices } = schema[name];
    const namesFile = (path: unknown): path is string =>
      typeof path === "string" &&
      (type === "lexicon" ||
        type === "words" ||
        type === "lines" ||
        type === "models" ||
        (family !== undefined && (!choices || (!choices.includes(path) && existsSync(path)))));
    return [value]
      .flat()
      .filter(namesFile)
      .map((path): [string, string] => [name, path]);
  });
}

/** `pickOptions`, with the files that the flags name opened. */
export async function optionsWithModels<Schema extends OptionSchema>(
  schema: Schema,
  flags: object,
): Promise<Resolved<Schema>> {
  const files = modelFlags(schema, flags);
  const opened: Record<string, unknown> = {};
  for (const name of new Set(files.map(([name]) => name))) {
    const paths = files.filter(([option]) => option === name).map(([, path]) => path);
    const { type } = schema[name];
    if (type === "lexicon") opened[name] = await readLexicon(paths, flags);
    else if (type === "words")
      opened[name] = await (await import("./word-list")).readWordList(paths[0], flags);
    else if (type === "lines") opened[name] = await readEntries(paths[0], flags);
    else if (type === "models") opened[name] = await Promise.all(paths.map(openFeatureModel));
    else opened[name] = await open(paths[0]);
  }
  return pickOptions(schema, { ...flags, ...opened });
}

/** Each line up to its first tab, so that a list with counts can be given as it is. */
async function readEntries(path: string, { encoding }: { encoding?: string }): Promise<string[]> {
  const entries: string[] = [];
  for await (const { text } of readLines(path, { encoding })) entries.push(text.trim().split("\t")[0]);
  return entries;
}

const open = async (path: string) => (await import("./models")).openModel(path, {});

async function openFeatureModel(path: string) {
  const model = await open(path);
  if (model.family === "classifier" || model.family === "vectors") return model;
  throw new OptionError(
    `${path} is a model of kind ${model.provenance.kind}; features come from a classifier or word vectors`,
  );
}
