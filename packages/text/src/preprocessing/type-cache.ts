import { decodeUtf8, StringTable, Utf8Buffer } from "@woodchuck/core";

/** Enough for the common words of a language, in a few megabytes however much text a service sees. */
const MOST_TYPES = 2 ** 16;
const LONGEST_CACHED_BYTES = 64;

/** Remembers `compute` for each different token. It starts afresh when it holds `capacity` of them. */
export class TypeCache<Value> {
  private types = new StringTable();
  private values: Value[] = [];
  private readonly scratch = new Utf8Buffer();

  constructor(
    private readonly compute: (token: string) => Value,
    private readonly capacity = MOST_TYPES,
  ) {}

  get(token: string): Value {
    return this.lookUp(this.scratch.write(token), 0, this.scratch.length);
  }

  lookUp(text: Utf8Buffer, start: number, end: number): Value {
    if (end - start > LONGEST_CACHED_BYTES) return this.compute(decodeUtf8(text.bytes.subarray(start, end)));
    if (this.values.length === this.capacity) {
      this.types = new StringTable();
      this.values = [];
    }
    const type = this.types.lookUp(text, start, end, true);
    return (this.values[type] ??= this.compute(this.types.at(type)));
  }
}
