import { readModel } from "@woodchuck/core/node";
import { taggerLoaders } from "../loaders";
import type { LatticeTagger } from "../tagger/lattice-tagger";

export function loadTagger(path: string): Promise<LatticeTagger> {
  return readModel(path, taggerLoaders());
}
