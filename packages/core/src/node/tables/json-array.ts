import type { ParsedTokenInfo } from "@streamparser/json";
import { DataError, messageOf } from "../../errors";

/** A record, and its line or position. */
export interface Entry {
  readonly line: number;
  readonly record: unknown;
  readonly source?: string;
}

/** Streams the items of a JSON array, which is the whole file or, if `wrapped`, a property of its one object. */
export async function* arrayEntries(
  name: string,
  chunks: AsyncIterable<string>,
  { wrapped, keepSource }: { wrapped: boolean; keepSource: boolean },
): AsyncGenerator<Entry[]> {
  const { Tokenizer, TokenParser, TokenType } = await import("@streamparser/json");
  // A number is copied as it is written, since a double cannot hold every one.
  let digits = "";
  const tokenizer = new (class extends Tokenizer {
    protected override parseNumber(text: string): number {
      return Number((digits = text));
    }
  })();
  const parser = new TokenParser({ paths: [wrapped ? "$.*.*" : "$.*"], keepStack: false, separator: "" });

  const recordDepth = wrapped ? 3 : 2;
  let depth = 0;
  let source = "";
  const copy = ({ token, value }: ParsedTokenInfo) => {
    const opens = token === TokenType.LEFT_BRACE || token === TokenType.LEFT_BRACKET;
    if (opens && ++depth === recordDepth) source = "";
    if (token === TokenType.RIGHT_BRACE || token === TokenType.RIGHT_BRACKET) depth--;
    if (token === TokenType.NUMBER) source += digits;
    else source += token === TokenType.STRING ? JSON.stringify(value) : String(value);
  };
  tokenizer.onToken = (token) => {
    if (keepSource) copy(token);
    parser.write(token);
  };

  const entries: Entry[] = [];
  let position = 0;
  let arrayName: unknown;
  parser.onValue = ({ value, key, stack }) => {
    if (typeof key !== "number" || (wrapped && typeof value !== "object")) return;
    arrayName ??= stack.at(-1)?.key;
    if (arrayName !== stack.at(-1)?.key)
      throw new DataError(`${name} holds several arrays of records; save each to its own file`);
    entries.push({ line: ++position, record: value, source });
  };
  const feed = (step: () => void) => {
    try {
      step();
    } catch (error) {
      if (error instanceof DataError) throw error;
      throw new DataError(
        `${name}, after record ${position}: not valid JSON (${messageOf(error).split("\n")[0]})`,
      );
    }
    return entries.splice(0);
  };
  for await (const chunk of chunks) yield feed(() => tokenizer.write(chunk));
  yield feed(() => {
    tokenizer.end();
    parser.end();
  });
}
