import { existsSync } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { dirname, join, posix, resolve, sep } from "node:path";
import {
  type Controls,
  FileError,
  OptionError,
  quote,
  resolveOptions,
  WoodchuckError,
} from "@woodchuck/core";
import { fileError, saveModel } from "@woodchuck/core/node";
import { version } from "../../package.json";
import { familyOf } from "../families/family";
import { type Kind, kinds } from "../kinds";
import { openModel } from "../models";
import { prepareTraining } from "../training";
import { removeCheckpoint, trainWithCheckpoints } from "./checkpoint";
import { checkConfined } from "./confinement";
import { hashOf, stampOf } from "./fingerprint";
import { withoutShares } from "./held-out";
import {
  DRAFT_PREFIX,
  type Epoch,
  finishedOutcome,
  isTrained,
  MODEL,
  RECORD,
  runFolder,
  type RunRecord,
  scoreFile,
  type ScoreRecord,
  writeJson,
} from "./run-folder";
import { scoreModel } from "./score-model";
import { type Input, inputsOf, type Outcome, parseTrial, runKey, type Trial } from "./trial";
import { namesFile, takesFile, takesFiles, trialOptions } from "./trial-options";

export interface TrialControls extends Controls {
  /** The threads to use where their number does not change the result. */
  threads?: number;
}

/**
 * Trains and scores one trial, as far as that has not been done. `data` is checked, and only files under `root`
 * are touched. A run's folder appears whole, by a rename, so of two processes with one trial the first counts.
 */
export async function runTrial(root: string, data: unknown, controls: TrialControls = {}): Promise<Outcome> {
  root = resolve(root);
  const trial = parseTrial(data);
  try {
    return await complete(root, trial, controls);
  } catch (error) {
    if (error instanceof WoodchuckError) error.message = withShortPaths(error.message, root, trial);
    throw error;
  }
}

/** Paths start from the folder that holds the results, so a message is the same from any machine. */
const withShortPaths = (message: string, root: string, { results }: Trial) => {
  const base = dirname(join(root, results));
  return dirname(base) === base ? message : message.replaceAll(base + sep, "");
};

async function complete(root: string, trial: Trial, controls: TrialControls): Promise<Outcome> {
  const kind = checkedKind(trial);
  await checkConfined(root, trial);
  const finished = finishedOutcome(root, trial);
  if (finished) return finished;
  // A worker that sees other data should say so now, and not after hours of training.
  await checkUnchanged(root, inputsOf(trial));
  const folder = runFolder(root, trial);
  const trained = !isTrained(folder) && (await train(root, trial, kind, controls));
  if (!trial.score) return { trained };

  const { notes, onProgress } = recorder(root, trial, controls);
  const model = await openModel(join(folder, MODEL), {});
  const following = { ...controls, onProgress };
  const scores = await scoreModel(model, root, { ...trial, score: trial.score }, following);
  await checkUnchanged(root, model.family === "classifier" ? [...trial.train, trial.score] : [trial.score]);
  const record: ScoreRecord = { data: sourceOf(trial, trial.score), ...scores, notes };
  await writeJson(scoreFile(folder, trial.score), record);
  return { trained, metrics: scores.metrics };
}

function checkedKind({ kind: name, options, files, shares, tune, score }: Trial): Kind {
  if (!Object.hasOwn(kinds, name)) throw new OptionError(`${quote(name)} is no kind of model`);
  if (shares && kinds[name].family !== "classifier") throw new OptionError(`${name} cannot hold out shares`);
  for (const part of [tune?.part, score?.part])
    if (part && !shares?.[part]) throw new OptionError(`the trial holds out no share for ${part}`);
  const schema = trialOptions(kinds[name]);
  // A path among the plain options would escape the checks on paths.
  for (const [option, value] of Object.entries(options))
    if (Object.hasOwn(schema, option) && namesFile(option, schema[option], value))
      throw new OptionError(`\`${option}\` names a file, so it belongs in the trial's files`);
  resolveOptions(schema, options);
  for (const option of Object.keys(files))
    if (!Object.hasOwn(schema, option) || !takesFile(option, schema[option]))
      throw new OptionError(`${name} has no option ${quote(option)} that takes a file`);
  return kinds[name];
}

/** Whether this call's model is the one that was kept. */
async function train(root: string, trial: Trial, kind: Kind, controls: TrialControls): Promise<boolean> {
  const startedAt = performance.now();
  const folder = runFolder(root, trial);
  if (existsSync(folder) && !isTrained(folder))
    throw new FileError(`${folder} lacks ${MODEL} or ${RECORD}; remove the folder to train it again`);
  const runs = dirname(folder);
  await mkdir(runs, { recursive: true }).catch((error) => Promise.reject(fileError("write", runs, error)));

  const place = ({ path }: Input) => join(root, path);
  const files = Object.entries(trial.files).map(([name, inputs]): [string, unknown] => [
    name,
    takesFiles(kind.options[name]) ? inputs.map(place) : place(inputs[0]),
  ]);
  const given = {
    threads: controls.threads,
    ...trial.options,
    ...Object.fromEntries(files),
    tempFolder: runs,
  };
  const tune = kind.takesDev ? trial.tune : undefined;
  const training = await prepareTraining(
    kind,
    trial.train.map(place),
    tune && !tune.part ? place(tune) : undefined,
    given,
    (sources) => withoutShares(trial, sources),
  );
  const { curve, notes, onProgress } = recorder(root, trial, controls);
  const following = { onProgress, signal: controls.signal };
  const model = await (kind.resumes
    ? trainWithCheckpoints(folder, training, curve, following)
    : training.train(following));
  await checkUnchanged(root, inputsOf({ ...trial, score: undefined }));

  const source = (input: Input) => sourceOf(trial, input);
  const { provenance } = model;
  const record: RunRecord = {
    kind: trial.kind,
    key: runKey(trial),
    version,
    options: { ...trial.options, ...provenance.options },
    data: {
      train: trial.train.map(source),
      shares: trial.shares,
      tune: tune && source(tune),
      files: Object.fromEntries(Object.entries(trial.files).map(([name, all]) => [name, all.map(source)])),
    },
    backend: (provenance.training.backend as string | undefined) ?? "cpu",
    seconds: (performance.now() - startedAt) / 1000,
    facts: familyOf(model).facts,
    training: provenance.training,
    datasheet: provenance.datasheet,
    curve,
    notes,
  };
  const kept = await publish(folder, (draft) =>
    Promise.all([
      saveModel(training.finish(model), join(draft, MODEL)),
      writeJson(join(draft, RECORD), record),
    ]),
  );
  await removeCheckpoint(folder);
  return kept;
}

/** False if another process was first. */
async function publish(folder: string, fill: (draft: string) => Promise<unknown>): Promise<boolean> {
  const draft = join(dirname(folder), `${DRAFT_PREFIX}${crypto.randomUUID()}`);
  try {
    await mkdir(draft);
    await fill(draft);
    await rename(draft, folder);
    return true;
  } catch (error) {
    await rm(draft, { recursive: true, force: true });
    if (isTrained(folder)) return false;
    throw fileError("write", folder, error);
  }
}

function recorder(root: string, trial: Trial, controls: Controls) {
  const curve: Epoch[] = [];
  const notes: string[] = [];
  const onProgress: Controls["onProgress"] = (event) => {
    if (event.type === "note") notes.push(withShortPaths(event.message, root, trial));
    if (event.type === "epoch")
      curve.push({ stage: event.stage, epoch: event.epoch, loss: event.loss, devLoss: event.devLoss });
    controls.onProgress?.(event);
  };
  return { curve, notes, onProgress };
}

const sourceOf = ({ results }: Trial, { path, hash, part }: Input) => ({
  path: posix.relative(`/${results}`, `/${path}`),
  hash,
  part,
});

/** A result from other bytes must not be filed under these hashes. */
async function checkUnchanged(root: string, inputs: readonly Input[]): Promise<void> {
  for (const { path, hash, stamp } of inputs) {
    const file = join(root, path);
    if (stamp && (await stampOf(file)).stamp !== stamp && (await hashOf(file)) !== hash)
      throw new FileError(
        `${file} has changed since the experiment started, or differs on this machine; run it again`,
      );
  }
}
