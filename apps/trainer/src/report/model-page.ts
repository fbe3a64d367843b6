import type { Epoch } from "../experiment/run-folder";
import { familyOf } from "../families/family";
import type { AnyModel } from "../models";
import { classifierPortrait } from "./families/classifier";
import type { LabelSample } from "./families/label-features";
import { languagePortrait } from "./families/language-model";
import { plainPortrait } from "./families/plain";
import type { Portrait } from "./families/portrait";
import { taggerPortrait } from "./families/tagger";
import type { TextSample } from "./families/text-sample";
import { tokenizerPortrait } from "./families/tokenizer";
import { vectorPortrait } from "./families/vectors";
import type { Content } from "./page/html";
import type { Page, Section } from "./page/page";
import { fileName } from "./page/text";
import { learningCurves } from "./sections/curves";
import { datasheetDetails, modelDetails } from "./sections/provenance";

/** What was kept of the training data. */
export interface TrainingSamples {
  readonly examples?: LabelSample;
  readonly lines?: TextSample;
}

export function portraitOf(
  model: AnyModel,
  { examples, lines }: TrainingSamples = {},
): Portrait<unknown, object> {
  switch (model.family) {
    case "classifier":
      return classifierPortrait(model, examples);
    case "tagger":
      return taggerPortrait(model);
    case "language-model":
      return languagePortrait(model);
    case "tokenizer":
      return tokenizerPortrait(model, lines);
    case "vectors":
      return vectorPortrait(model);
    default:
      return plainPortrait();
  }
}

export interface ModelFindings {
  readonly path: string;
  readonly summary: string;
  /** The first section, which says what the scores are worth. */
  readonly headline: Section;
  readonly scores?: object;
  readonly epochs?: readonly Epoch[];
}

export function modelPage(
  model: AnyModel,
  portrait: Portrait<unknown, object>,
  { path, summary, headline, scores, epochs = [] }: ModelFindings,
): Page {
  const { provenance, family } = model;
  const section = (title: string, body: Content) => !!body && { title, body };
  return {
    title: fileName(path),
    summary: `A model of kind ${provenance.kind}, ${summary}.`,
    sections: [
      headline,
      section("Learning curves", learningCurves(epochs, family)),
      ...portrait.sections(scores),
      section("Model", modelDetails(provenance, familyOf(model).facts)),
      section("Datasheet", datasheetDetails(provenance)),
    ],
  };
}
