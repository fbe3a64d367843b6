import { decodeModel, type Loaders } from "@woodchuck/core";
import { HmmScorer } from "./hmm/scorer";
import { LINEAR_TAGGER, LinearScorer } from "./linear/linear-scorer";
import { LatticeTagger } from "./tagger/lattice-tagger";
import type { ScorerLoader } from "./tagger/scorer";

/** The loader of each scorer, by its `structure`. */
const scorerLoaders: Record<string, ScorerLoader> = {
  hmm: (saved, context) => HmmScorer.fromSaved(saved, context),
  [LINEAR_TAGGER]: (saved, context) => LinearScorer.fromSaved(saved, context),
};

export function taggerLoaders(): Loaders<LatticeTagger> {
  return Object.fromEntries(
    Object.entries(scorerLoaders).map(([structure, load]) => [
      structure,
      (saved) => LatticeTagger.fromSaved(saved, load),
    ]),
  );
}

/** Opens a tagger from the bytes of its file. */
export function decodeTagger(file: Uint8Array | ArrayBuffer): LatticeTagger {
  return decodeModel(file, taggerLoaders());
}
