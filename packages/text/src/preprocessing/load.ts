import type { SavedModel } from "@woodchuck/core";
import { BpeTokenizer } from "../bpe/bpe-tokenizer";
import { Phrases } from "../phrases/phrases";
import { Preprocessor } from "./preprocessor";

/** Undoes a preprocessor's `toSaved`. It is no method, so that a bundle that never calls it lacks BPE and phrases. */
export function preprocessorFromSaved(saved: SavedModel): Preprocessor {
  const { settings } = saved;
  const tokenizer = settings.tokenizer === "bpe" ? BpeTokenizer.fromSaved(saved) : settings.tokenizer;
  return Preprocessor.fromOptions(
    { ...settings, tokenizer },
    settings.readsMarkers === true,
    Phrases.fromSaved(saved),
  );
}
