import { decodeUtf8 } from "@woodchuck/core";
import { type BpeDefinition, bytesOfToken, MERGE } from "./definition";
import { redact } from "../preprocessing/redact";

/** Pieces of an address or a long number, which a tokenizer learns on its way to the whole. */
const PRIVATE_PIECE = /[\p{L}\p{N}]@|\p{Nd}{3}/u;

/**
 * A tokenizer learned from private text has tokens that spell its addresses and long numbers, and a
 * model saves its tokenizer. This leaves out those tokens and their merges. The other ids stay.
 */
export function redactedDefinition(definition: BpeDefinition): BpeDefinition {
  const size = definition.offsets.length - 1;
  const added = new Set(definition.settings.addedTokens.map(({ id }) => id));
  const bytes = new Uint8Array(definition.bytes.length);
  const offsets = new Int32Array(size + 1);
  for (let id = 0; id < size; id++) {
    const token = bytesOfToken(definition, id);
    const text = decodeUtf8(token);
    const isPrivate = !added.has(id) && (redact(text) !== text || PRIVATE_PIECE.test(text));
    if (!isPrivate) bytes.set(token, offsets[id]);
    offsets[id + 1] = offsets[id] + (isPrivate ? 0 : token.length);
  }
  if (offsets[size] === bytes.length) return definition;
  const isKept = (id: number) => offsets[id + 1] > offsets[id];
  const merges = definition.merges.filter((_, at, all) =>
    all.subarray(at - (at % MERGE), at - (at % MERGE) + MERGE).every(isKept),
  );
  return { ...definition, bytes: bytes.slice(0, offsets[size]), offsets, merges };
}
