import * as v from "valibot";
import { OptionError } from "../errors";
import type { Arrays, SavedModel } from "../model-file/saved-model";
import type { Model, Provenance } from "../models";
import { option } from "../options";

export const checkpointOptions = {
  checkpointInterval: /* @__PURE__ */ option.number(120, "the most seconds between two checkpoints"),
};

/** How a caller keeps a run that may be cut short. */
export interface Checkpointing<Trained extends Model = Model> {
  /** Gets a usable model that can also resume its run: now and then, and when `signal` aborts. */
  onCheckpoint?: (checkpoint: Trained) => void | Promise<void>;
  /** A checkpoint to go on from. The data and options must be those of its run. */
  resume?: Model;
}

const count = /* @__PURE__ */ v.pipe(v.number(), v.integer(), v.minValue(0));
const positionSchema = /* @__PURE__ */ v.object({
  /** Covers the training and held-out data. */
  fingerprint: v.string(),
  step: count,
  epochsRun: count,
  devLosses: v.array(v.number()),
  /** Summed over the steps of this epoch. */
  epochLoss: v.number(),
});

/** What a run needs besides a model's weights to go on as if it had never stopped. */
export interface RunState {
  readonly position: v.InferOutput<typeof positionSchema>;
  /** The trainee's own arrays, such as an optimiser's averages. */
  readonly state: Arrays;
  /** The weights after the best epoch so far; none without held-out data. */
  readonly best: Arrays;
}

const [STATE, BEST] = ["checkpoint.state.", "checkpoint.best."];

/** A model's own loader passes over what this adds. */
export function withRunState(saved: SavedModel, { position, state, best }: RunState): SavedModel {
  const under = (prefix: string, arrays: Arrays) =>
    Object.fromEntries(Object.entries(arrays).map(([name, array]) => [prefix + name, array]));
  return {
    ...saved,
    settings: { ...saved.settings, checkpoint: position },
    arrays: { ...saved.arrays, ...under(STATE, state), ...under(BEST, best) },
  };
}

/** The state in a checkpoint, which must come from a run with this data, kind and options. */
export function runStateOf(
  { provenance, settings, arrays }: SavedModel,
  { kind, options }: Pick<Provenance, "kind" | "options">,
  fingerprint: string,
): RunState {
  const refusal = (cause: string) => new OptionError(`cannot \`resume\`: ${cause}`);
  const position = v.safeParse(positionSchema, settings.checkpoint);
  if (!position.success) throw refusal("that is a finished model, and not a checkpoint");
  if (provenance.kind !== kind) throw refusal(`the checkpoint is of ${provenance.kind}, and not ${kind}`);
  // First, as defaults follow the data.
  if (position.output.fingerprint !== fingerprint)
    throw refusal("the checkpoint's run had other training data, `dev` data or tokens");
  for (const name of Object.keys({ ...provenance.options, ...options })) {
    const [was, is] = [provenance.options[name], options[name]].map((value) => JSON.stringify(value ?? null));
    if (was !== is) throw refusal(`\`${name}\` was ${was}, and is now ${is}`.replace(/\bnull\b/, "unset"));
  }
  const under = (prefix: string) =>
    Object.fromEntries(
      Object.entries(arrays)
        .filter(([name]) => name.startsWith(prefix))
        .map(([name, array]) => [name.slice(prefix.length), array]),
    );
  return { position: position.output, state: under(STATE), best: under(BEST) };
}
