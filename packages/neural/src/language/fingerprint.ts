import { type LanguageCorpus, languageVocabularyOptions } from "@woodchuck/classic";
import { Checksum } from "@woodchuck/core";

/** What a run reads, with causes before their effects: another tokenizer also changes the text's tokens. */
export function fingerprintOf(
  { corpus, vocabulary }: LanguageCorpus,
  heldOut: Int32Array | undefined,
  options: Readonly<Record<string, unknown>>,
): Record<string, string> {
  const reading = ["tokenizer", ...Object.keys(languageVocabularyOptions)].map((name): [string, string] => [
    `\`${name}\``,
    options[name] === undefined ? "unset" : JSON.stringify(options[name]),
  ]);
  return {
    ...Object.fromEntries(reading),
    "the training text": described(corpus.tokenCount, corpus.hash),
    "the vocabulary": described(vocabulary.size, checksumOf(vocabulary.words.toArrays().bytes)),
    "the `dev` text": heldOut ? described(heldOut.length, checksumOf(heldOut)) : "absent",
  };
}

const described = (tokens: number, checksum: string) => `${tokens} tokens with the checksum ${checksum}`;

function checksumOf({ buffer, byteOffset, byteLength }: ArrayBufferView): string {
  const checksum = new Checksum();
  checksum.update(new Uint8Array(buffer, byteOffset, byteLength));
  return checksum.toString();
}
