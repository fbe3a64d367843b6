import { DataError, type Source } from "@woodchuck/core";

/** The passages of a corpus. A string is iterable too, but it is one passage and not its characters. */
export async function* checkedPassages(passages: Source<string>): AsyncGenerator<string> {
  for await (const passage of typeof passages === "string" ? [passages] : passages) {
    if (typeof passage !== "string")
      throw new DataError(`a corpus is made of strings, but this one holds ${typeof passage}`);
    yield passage;
  }
}
