import type { Option } from "@woodchuck/core";
import { type Kind, kinds } from "../../kinds";
import { METRICS, taskOptions } from "../metrics";
import { takesFile, takesFiles, trialOptions } from "../trial-options";
import { DATA_KEYS, EXPERIMENT_KEYS, MAX_TRIALS, MODEL_KEYS, RANDOM_KEYS, RANGE_KEYS, SHARES } from "./keys";

const TEXT = { type: ["string", "number"] };
const PATH = { type: "string" };
const oneOrMore = (item: object) => ({ anyOf: [item, { type: "array", items: item }] });
const ref = (name: string) => ({ $ref: `#/definitions/${name}` });

/** An object with just these keys. */
function closed<Key extends string>(
  descriptions: Record<Key, string>,
  shapes: Record<NoInfer<Key>, object>,
  required: NoInfer<Key>[] = [],
) {
  const properties = (Object.keys(descriptions) as Key[]).map((key): [string, object] => [
    key,
    { description: descriptions[key], ...shapes[key] },
  ]);
  return {
    type: "object",
    properties: Object.fromEntries(properties),
    required,
    additionalProperties: false,
  };
}

function valueSchema(name: string, declared: Option<unknown>): object {
  const { type, choices } = declared;
  if (takesFiles(declared)) return oneOrMore(PATH);
  if (takesFile(name, declared)) return choices ? { anyOf: [{ enum: choices }, PATH] } : PATH;
  if (choices)
    return { enum: choices.flatMap((choice) => (/^\d+$/.test(choice) ? [choice, Number(choice)] : choice)) };
  if (type === "integer" || type === "number") return { type };
  return type === "flag" ? { type: "boolean" } : type === "names" ? oneOrMore(TEXT) : TEXT;
}

function sweptSchema(name: string, declared: Option<unknown>): object {
  const list = {
    type: "array",
    minItems: 1,
    items: { anyOf: [valueSchema(name, declared), { type: "null" }] },
  };
  return declared.type === "integer" || declared.type === "number" ? { anyOf: [list, ref("range")] } : list;
}

function kindSchema(kind: Kind): object {
  const all = Object.entries(trialOptions(kind));
  const section = (options: typeof all, shapeOf: typeof valueSchema) =>
    closed(
      Object.fromEntries(options.map(([name, { description }]) => [name, description])),
      Object.fromEntries(options.map(([name, declared]) => [name, shapeOf(name, declared)])),
    );
  const sweepable = all.filter(([name]) => !taskOptions(kind.family).includes(name));
  return {
    description: kind.summary,
    properties: {
      options: section(all, (name, declared) => ({
        ...valueSchema(name, declared),
        default: declared.fallback,
      })),
      sweep: section(sweepable, sweptSchema),
      metric: { enum: Object.keys(METRICS[kind.family]) },
    },
  };
}

/** A JSON Schema (draft 7) of an experiment's file, for editors. */
export function experimentSchema(): object {
  const names = Object.keys(kinds);
  const heldOut = { anyOf: [PATH, { const: false }] };
  const orShare = { anyOf: [...heldOut.anyOf, { type: "number", ...SHARES }] };
  const trials = { type: "integer", minimum: 1, maximum: MAX_TRIALS };
  const data = { allOf: [ref("data")] };
  const model = closed(MODEL_KEYS, {
    kind: { enum: names },
    data,
    options: {},
    sweep: {},
    random: {
      anyOf: [trials, closed(RANDOM_KEYS, { trials, seed: { type: "integer", minimum: 0 } }, ["trials"])],
    },
    metric: {},
  });
  const byKind = names.map((name) => ({
    if: { type: "object", properties: { kind: { const: name } }, required: ["kind"] },
    then: ref(`kind-${name}`),
  }));
  const namedAfterKind = (name: string) => ({
    allOf: [ref("model"), { if: { type: "object", required: ["kind"] }, else: ref(`kind-${name}`) }],
  });
  const models = {
    type: "object",
    minProperties: 1,
    properties: Object.fromEntries(names.map((name) => [name, namedAfterKind(name)])),
    additionalProperties: { allOf: [ref("model"), { type: "object", required: ["kind"] }] },
  };
  const number = { type: "number" };
  const steps = { type: "integer", minimum: 2 };
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "A Woodchuck experiment",
    ...closed(EXPERIMENT_KEYS, { data, models, results: PATH }, ["models"]),
    definitions: {
      data: {
        anyOf: [
          oneOrMore(PATH),
          closed(DATA_KEYS, { train: oneOrMore(PATH), dev: orShare, test: orShare, tune: heldOut }),
        ],
      },
      range: closed(RANGE_KEYS, { from: number, to: number, steps, log: { type: "boolean" } }, [
        "from",
        "to",
      ]),
      model: { ...model, type: ["object", "null"], allOf: byKind },
      ...Object.fromEntries(names.map((name) => [`kind-${name}`, kindSchema(kinds[name])])),
    },
  };
}
