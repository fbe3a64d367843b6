import { defaultMinCount, DenseWordVectors, learnFromText, type TrainingText } from "@woodchuck/classic";
import { type Controls, Random, resolveOptions, type Source } from "@woodchuck/core";
import { announce, type NamedBackend, openBackend } from "../backends/open-backend";
import type { Architecture, SamplingJob } from "../ops/negative-sampling";
import { chooseSampler } from "./choose-sampler";
import { admitWords, earlierModel, inheritSettings, joinWords, startingTables } from "./continuation";
import { refitFor, tuningFor } from "./defaults";
import { fit, refitOutputs } from "./fit";
import { type Word2vecOptions, word2vecOptions, type Word2vecSettings } from "./options";
import { samplingJob } from "./sampling-tables";
import { checkSubwords, composeWords, planSubwords } from "./subwords";

/** All that skip-gram and CBOW do, which differ only within a step of the negative-sampling op. */
export async function trainWord2vec(
  architecture: Architecture,
  texts: Source<string>,
  { onProgress, signal, ...given }: Word2vecOptions,
): Promise<DenseWordVectors> {
  const controls = { onProgress, signal };
  const asked = resolveOptions(word2vecOptions, given);
  const earlier = earlierModel(asked);
  const settings = earlier ? inheritSettings(asked, earlier) : asked;
  checkSubwords(settings);
  // Opened first, so that a missing backend is known before the text is read.
  const backend = await openBackend(settings);
  // A word that the earlier model knows is trained however rare it is, so `admitWords` applies the limits.
  const reading = earlier ? { ...settings, minCount: 1, vocabSize: undefined } : settings;
  return learnFromText(
    texts,
    reading,
    controls,
    (text) => learn(architecture, text, settings, backend, controls),
    earlier?.preprocessor.phrases,
  );
}

async function learn(
  architecture: Architecture,
  text: TrainingText,
  settings: Word2vecSettings,
  preferred: NamedBackend,
  controls: Controls,
): Promise<DenseWordVectors> {
  const { tokenCount } = text.corpus;
  const { minCount = defaultMinCount(tokenCount), vocabSize } = settings;
  const earlier = earlierModel(settings);
  const corpus = earlier ? admitWords(text.corpus, earlier.vocabulary, minCount, vocabSize) : text.corpus;
  const tuning = tuningFor(settings, tokenCount);
  noteChoices({ ...tuning, minCount }, settings, controls);
  const { dim, epochs } = tuning;

  const random = new Random(settings.seed);
  const plan = settings.subwords
    ? planSubwords(corpus.vocabulary, settings, earlier?.extras.charNgrams)
    : undefined;
  const sampling = { ...settings, ...tuning, architecture };
  const job: SamplingJob = {
    ...samplingJob(corpus.vocabulary.counts, corpus.wordIds, tokenCount * epochs, sampling, random.uint32()),
    parts: plan?.parts,
  };
  // The first sampler settles the backend.
  let backend: NamedBackend | undefined;
  const open = async (start: SamplingJob["start"]) => {
    const device = { ...settings, backend: backend?.name ?? settings.backend };
    const chosen = await chooseSampler(backend ?? preferred, { ...job, start }, corpus, device);
    if (!backend) announce(chosen.backend, controls);
    backend = chosen.backend;
    return chosen.sampler;
  };
  const descent = { stage: "training", epochs, learningRate: settings.learningRate, ...controls };
  const start = earlier && startingTables(earlier, corpus.vocabulary, job, plan);
  if (start) {
    const refit = { ...descent, stage: "fitting output vectors", ...refitFor(epochs) };
    start.outputs = await refitOutputs(corpus, start, open, random, refit);
  }
  const inputs = await fit(corpus, await open(start), random, descent, "inputs");

  const vectors = plan ? composeWords(plan.parts, inputs, dim) : inputs;
  const { vocabulary, matrix } = earlier
    ? joinWords(earlier, corpus.vocabulary, vectors)
    : { ...corpus, matrix: vectors };
  const training = {
    backend: (backend ?? preferred).name,
    epochs,
    ...(earlier && { newWords: vocabulary.size - earlier.size }),
  };
  const provenance = text.provenance(architecture, training, { ...tuning, minCount, vocabSize });
  const charNgrams = plan && { ...plan.index, matrix: inputs.slice(vectors.length) };
  return new DenseWordVectors(vocabulary, matrix, text.preprocessor, provenance, { charNgrams });
}

const ADAPTED = { epochs: "epochs", minCount: "minimum count" };

function noteChoices(
  chosen: Partial<Word2vecSettings>,
  settings: Word2vecSettings,
  { onProgress }: Controls,
): void {
  const open = (Object.keys(ADAPTED) as (keyof typeof ADAPTED)[]).filter(
    (name) => settings[name] === undefined,
  );
  if (open.length === 0) return;
  const message = `chosen for this text: ${open.map((name) => `${ADAPTED[name]} ${chosen[name]}`).join(", ")}`;
  onProgress?.({ type: "note", message });
}
