import { type StringTable, UNKNOWN, Utf8Buffer } from "@woodchuck/core";
import { Preprocessor } from "@woodchuck/text";
import { LanguageVocabulary } from "../../language/vocabulary/language-vocabulary";
import { UNKNOWN_CLASSES, UNKNOWN_ID } from "../../language/vocabulary/special-tokens";

/** A vocabulary of an ARPA file's unigrams, and the id in it of each. Text is split as other tools split it. */
export function vocabularyOf(listed: StringTable): { vocabulary: LanguageVocabulary; ids: Int32Array } {
  const has = (word: string) => listed.idOf(word) !== UNKNOWN;
  const words = LanguageVocabulary.newWords(UNKNOWN_CLASSES.every(has));
  // Speech toolkits write the unknown word in capitals.
  const otherUnknown = has("<unk>") ? UNKNOWN : listed.idOf("<UNK>");
  // Words go over as bytes, so that those of a file that is not UTF-8 stay apart.
  const { bytes, offsets } = listed.toArrays();
  const text = new Utf8Buffer().writeBytes(bytes);
  const ids = new Int32Array(listed.size).map((_, id) =>
    id === otherUnknown ? UNKNOWN_ID : words.lookUp(text, offsets[id], offsets[id + 1], true),
  );
  const asWritten = { tokenizer: "whitespace", normalize: "none", straightenQuotes: false } as const;
  return { vocabulary: new LanguageVocabulary(words, new Preprocessor(asWritten, true)), ids };
}
