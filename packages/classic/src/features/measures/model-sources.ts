import { type Classifier, denseMatrix, encodeModel, UNKNOWN, type WordVectors } from "@woodchuck/core";
import type { BlockPlan } from "../block";
import type { FeatureModel } from "../options";
import { TypeMap } from "../tokens/tokens";
import type { VectorSource } from "./vector-block";

/** A model whose outputs are features. */
export interface EmbeddedModel {
  readonly model: FeatureModel;
  source(plan: BlockPlan): VectorSource;
  toBytes(): Uint8Array;
}

export const embed = (model: FeatureModel): EmbeddedModel => ({
  model,
  source: (plan) => modelSource(model, plan),
  toBytes: () => encodeModel(model),
});

/** What another model makes of a field, or of the whole document. */
function modelSource(model: FeatureModel, { field, source }: BlockPlan): VectorSource {
  const name = `${model.provenance.kind}${source === 0 ? "" : ` ${Number(source) + 1}`}`;
  return model.family === "classifier" ? probabilities(model, name, field) : meanVector(model, name, field);
}

function probabilities(model: Classifier, name: string, field?: number): VectorSource {
  return {
    length: model.labels.length,
    measure: (reader) => model.probabilities(field === undefined ? reader.document : reader.values[field]),
    nameOf: (label) => `${name}(${model.labels[label]})`,
  };
}

/** The mean over the words that have a vector, as they are written or else in lower case. */
function meanVector(model: WordVectors, name: string, field = 0): VectorSource {
  const { dim } = model;
  const matrix = denseMatrix(model, "a feature from `models`");
  const rows = new TypeMap((word) => {
    const row = model.idOf(word);
    return row === UNKNOWN ? model.idOf(word.toLowerCase()) : row;
  });
  const mean = new Float64Array(dim);
  return {
    length: dim,
    nameOf: (position) => `${name}(${position})`,
    measure(reader) {
      const { items, length } = rows.over(reader.texts[field].view("cased"));
      mean.fill(0);
      let known = 0;
      for (let at = 0; at < length; at++) {
        if (items[at] === UNKNOWN) continue;
        known++;
        for (let column = 0; column < dim; column++) mean[column] += matrix[items[at] * dim + column];
      }
      for (let column = 0; known > 1 && column < dim; column++) mean[column] /= known;
      return mean;
    },
  };
}
