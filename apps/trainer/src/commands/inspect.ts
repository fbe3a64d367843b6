import type { Command } from "commander";
import { familyOf } from "../families/family";
import { addOutputFlags, type OutputFlags, withExample } from "../flags";
import { openModel } from "../models";
import { fieldText, isObject } from "../terminal/fields";
import { aligned, printReport } from "../terminal/output";
import { withProgress } from "../terminal/progress";

export default function define(command: Command): void {
  command.argument("<model>", "the model to describe").action(async (path: string, flags: OutputFlags) => {
    const model = await withProgress(flags, (controls) => openModel(path, controls));
    const { kind, ...sections } = model.provenance;
    const summary = { kind, family: model.family, ...familyOf(model).facts };
    const details = Object.entries(sections).flatMap(([title, fields]) =>
      Object.keys(fields).length === 0
        ? []
        : ["", `${title}:`, ...fieldLines(fields).map((line) => `  ${line}`)],
    );
    await printReport(
      { json: { ...summary, ...sections }, lines: [...fieldLines(summary), ...details] },
      flags.json,
    );
  });
  withExample(addOutputFlags(command), "woodchuck inspect tickets.wck");
}

/** A list of records, such as the attempts of a search, takes a line for each. */
function fieldLines(fields: object): string[] {
  return aligned(
    Object.entries(fields).flatMap(([name, value]: [string, unknown]) => {
      const items: unknown[] = Array.isArray(value) && value.some(isObject) ? value : [value];
      return items.map((item, index) => [index === 0 ? name : "", fieldText(item)]);
    }),
  );
}
