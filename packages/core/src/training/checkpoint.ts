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
  /** Gets a model that beats guessing and can resume its run: now and then, and when `signal` aborts. */
  onCheckpoint?: (checkpoint: Trained) => void | Promise<void>;
  /** A checkpoint to go on from. The data and options must be those of its run, but `learningRate` may be lower. */
  resume?: Model;
}

/** Describes each part of a run's data, under the name that a message gives it. The first to differ is named. */
export type Fingerprint = Readonly<Record<string, string>>;

const count = /* @__PURE__ */ v.pipe(v.number(), v.integer(), v.minValue(0));
const positionSchema = /* @__PURE__ */ v.object({
  fingerprint: v.record(v.string(), v.string()),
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
  const training = { unfinished: `a checkpoint at step ${position.step}`, ...saved.provenance.training };
  return {
    ...saved,
    provenance: { ...saved.provenance, training },
    settings: { ...saved.settings, checkpoint: position },
    arrays: { ...saved.arrays, ...under(STATE, state), ...under(BEST, best) },
  };
}

/** The state in a checkpoint, which must come from a run with this data, kind and options. */
export function runStateOf(
  { provenance, settings, arrays }: SavedModel,
  { kind, options }: Pick<Provenance, "kind" | "options">,
  fingerprint: Fingerprint,
): RunState & { note?: string } {
  const refusal = (cause: string) => new OptionError(`cannot \`resume\`: ${cause}`);
  const position = v.safeParse(positionSchema, settings.checkpoint);
  if (!position.success) throw refusal("that is a finished model, and not a checkpoint");
  if (provenance.kind !== kind) throw refusal(`the checkpoint is of ${provenance.kind}, and not ${kind}`);
  // First, as defaults follow the data.
  for (const [part, is] of Object.entries(fingerprint)) {
    const was = position.output.fingerprint[part];
    if (was !== is) throw refusal(`${part} was ${was}, and is now ${is}`);
  }
  // A lower rate is the remedy for a run that diverged.
  const [oldRate, rate] = [Number(provenance.options.learningRate), Number(options.learningRate)];
  const note = rate < oldRate ? `\`learningRate\` was ${oldRate}, and is ${rate} from here on` : undefined;
  for (const name of Object.keys({ ...provenance.options, ...options })) {
    if (name === "learningRate" && note) continue;
    const [was, is] = [provenance.options[name], options[name]].map((value) => JSON.stringify(value ?? null));
    if (was !== is) throw refusal(`\`${name}\` was ${was}, and is now ${is}`.replace(/\bnull\b/, "unset"));
  }
  const under = (prefix: string) =>
    Object.fromEntries(
      Object.entries(arrays)
        .filter(([name]) => name.startsWith(prefix))
        .map(([name, array]) => [name.slice(prefix.length), array]),
    );
  return { position: position.output, state: under(STATE), best: under(BEST), note };
}
