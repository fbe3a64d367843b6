import type { Option as Declared, OptionSchema } from "@woodchuck/core";
import { type Command, InvalidArgumentError, Option } from "commander";

const flagOf = (name: string) => `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;

/** Shows the options that a library's message names as flags. Quoted strings are the user's text, and stay. */
export const withFlags = (message: string) =>
  message.replace(/"(?:[^"\\]|\\.)*"|`(\w+)`/g, (match, name?: string) => (name ? flagOf(name) : match));

function parseNumber(text: string): number {
  if (text.trim() === "" || Number.isNaN(Number(text)))
    throw new InvalidArgumentError("It must be a number.");
  return Number(text);
}

function flagsFor(
  name: string,
  { type, description, fallback, choices, family }: Declared<unknown>,
): Option[] {
  const flag = flagOf(name);
  if (type === "flag") {
    const on = new Option(flag, description);
    const off = new Option(`--no-${flag.slice(2)}`, `do not ${description.replace(/ \(default.*/, "")}`);
    return [
      on.hideHelp(fallback === true),
      off.hideHelp(fallback !== true && !description.includes("(default")),
    ];
  }
  if (family && !choices) return [new Option(`${flag} <file>`, description)];
  if (family && choices) {
    const help = description.replace(/(?= \(default)|$/, `: ${choices.join(", ")}, or a model's file`);
    return [new Option(`${flag} <name|model>`, help).default(fallback)];
  }
  if (type === "code") return [];
  if (type === "words" || type === "lines") return [new Option(`${flag} <file>`, description)];
  if (type === "names" || type === "lexicon" || type === "models") {
    const collect = (name: string, earlier: string[] = []) => [...earlier, name];
    const value = { names: "names", lexicon: "file", models: "model" }[type];
    const help = type === "names" ? description : `${description}; can be repeated`;
    return [new Option(`${flag} <${value}>`, help).argParser(collect)];
  }
  const numeric = type === "integer" || type === "number";
  const option = new Option(`${flag} <${numeric ? "n" : choices ? "name" : "text"}>`, description).default(
    fallback,
  );
  return [choices ? option.choices(choices) : numeric ? option.argParser(parseNumber) : option];
}

/** Adds a flag for each declared option, under a heading in the help. */
export function addFlags(command: Command, schema: OptionSchema, heading = "Options:"): Command {
  for (const [name, declared] of Object.entries(schema)) {
    for (const flag of flagsFor(name, declared)) command.addOption(flag.helpGroup(heading));
  }
  return command;
}

export const without = (schema: OptionSchema, others: OptionSchema): OptionSchema =>
  Object.fromEntries(Object.entries(schema).filter(([name]) => !(name in others)));

export const withExample = (command: Command, ...lines: string[]) =>
  command.addHelpText("after", `\nExample:\n${lines.map((line) => `  ${line}`).join("\n")}`);

/** The flags of every command that prints a result. */
export interface OutputFlags {
  json?: boolean;
  quiet?: boolean;
}

export function addOutputFlags(command: Command, json = "print the result as JSON"): Command {
  return command.option("--json", json).option("-q, --quiet", "print no progress or notes");
}
