import { basename, isAbsolute } from "node:path";
import { datasheetOptions, type Provenance } from "@woodchuck/core";
import { fieldText } from "../../terminal/fields";
import { grouped } from "../../terminal/output";
import { type Content, markup } from "../page/html";
import { code, explained, panels, subheading } from "../page/parts";
import { clipped, figure, spaced } from "../page/text";

const LONGEST_VALUE = 160;
const LONGEST_NOTE = 4000;

function valueText(value: unknown): string {
  if (typeof value === "number") return Number.isInteger(value) ? grouped(value) : figure(value);
  if (Array.isArray(value) && value.length > 5)
    return `${grouped(value.length)}: ${fieldText(value.slice(0, 50))}`;
  return typeof value === "string" && isAbsolute(value) ? basename(value) : fieldText(value);
}

function fields(title: string, entries: [string, unknown][], longest = LONGEST_VALUE): Content {
  const rows = entries.flatMap(([name, value]) => {
    const text = value === undefined ? "" : clipped(valueText(value), longest);
    return text && markup`<dt>${clipped(name, 40)}</dt><dd><bdi>${text}</bdi></dd>`;
  });
  return rows.some(Boolean) && markup`<div>${subheading(title)}<dl>${rows}</dl></div>`;
}

const worded = (entries: [string, unknown][]) =>
  entries.map(([name, value]): [string, unknown] => [spaced(name), value]);

export function modelDetails({ kind, options, training }: Provenance, facts: object): Content {
  return panels(
    markup`<div>${fields("Size", worded(Object.entries({ kind, ...facts })))}${fields("Training", worded(Object.entries(training)))}</div>`,
    // As they would be typed, so not rounded or grouped.
    fields(
      "Options",
      Object.entries(options).map(([name, value]) => [
        name,
        typeof value === "number" ? String(value) : value,
      ]),
    ),
  );
}

export function datasheetDetails({ datasheet }: Provenance): Content {
  const entries = Object.entries(datasheet);
  if (entries.length === 0) return undefined;
  const isNote = ([name]: [string, unknown]) => Object.hasOwn(datasheetOptions, name);
  const notes = worded(entries.filter(isNote)).map(([name, note]): [string, unknown] => [
    name.replace("data ", ""),
    note,
  ]);
  return panels(
    fields("The training data", worded(entries.filter((entry) => !isNote(entry)))),
    fields("Notes", notes, LONGEST_NOTE) ||
      markup`<div>${subheading("Notes")}${explained(["None were given. Options such as ", code("--data-language"), " add them in training."])}</div>`,
  );
}
