import { type Checksum, StringTable } from "@woodchuck/core";
import type { Preprocessor } from "@woodchuck/text";
import type { Tokens } from "./tokens";

/** Enough for the words of a language, in bounded memory however much text a service sees. */
const MOST_TYPES = 2 ** 18;
const MOST_TYPE_BYTES = 2 ** 22;
const CHARACTERS_BETWEEN_CHECKS = 2 ** 16;

/** A table of words that stands in for the stream's own types. Unless it grows, other tokens are `UNKNOWN`. */
export interface FixedTypes {
  readonly types: StringTable;
  readonly grow: boolean;
}

/** Turns one text after another into tokens. */
export class TokenStream {
  private types: StringTable;
  private unchecked = 0;

  constructor(
    private readonly preprocessor: Preprocessor,
    private readonly fixed?: FixedTypes,
  ) {
    this.types = fixed?.types ?? new StringTable();
  }

  read(text: string, checksum?: Checksum): Tokens {
    if (!this.fixed && this.unchecked > CHARACTERS_BETWEEN_CHECKS) {
      this.unchecked = 0;
      if (this.types.size > MOST_TYPES || this.types.toArrays().bytes.length > MOST_TYPE_BYTES)
        this.types = new StringTable();
    }
    if (!this.fixed) this.unchecked += text.length;
    const { types } = this;
    return { types, ids: this.preprocessor.encode(text, types, this.fixed?.grow ?? true, checksum) };
  }
}
