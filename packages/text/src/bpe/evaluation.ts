import { DataError, IntList, type Source, type Tokenizer, Utf8Buffer } from "@woodchuck/core";
import { scanWhitespace } from "../tokenizers/whitespace";

export interface TokenizerEvaluation {
  /** UTF-8 bytes of text for each token: the higher, the better the vocabulary fits. */
  readonly bytesPerToken: number;
  /** Tokens for each word between white space. */
  readonly tokensPerWord: number;
  readonly tokens: number;
  readonly bytes: number;
  readonly words: number;
  readonly unknownTokens: number;
  /** How many different tokens occur. */
  readonly tokensUsed: number;
}

/** Measures how compactly a tokenizer encodes `texts`, leaving out its template. */
export async function evaluateTokenizer(
  tokenizer: Tokenizer,
  texts: Source<string>,
): Promise<TokenizerEvaluation> {
  const counts = new Float64Array(tokenizer.size);
  const utf8 = new Utf8Buffer();
  const spans = new IntList();
  let [tokens, bytes, words] = [0, 0, 0];
  for await (const text of typeof texts === "string" ? [texts] : texts) {
    const ids = tokenizer.encode(text, { template: false });
    for (let at = 0; at < ids.length; at++) counts[ids[at]]++;
    spans.clear();
    scanWhitespace(utf8.write(text).bytes, 0, utf8.length, spans);
    tokens += ids.length;
    bytes += utf8.length;
    words += spans.length / 2;
  }
  if (words === 0) throw new DataError("the text has no words");
  return {
    bytesPerToken: bytes / tokens,
    tokensPerWord: tokens / words,
    tokens,
    bytes,
    words,
    unknownTokens: tokenizer.unknownId === undefined ? 0 : counts[tokenizer.unknownId],
    tokensUsed: counts.filter((count) => count > 0).length,
  };
}
