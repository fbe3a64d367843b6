import { type Checksum, type StringTable, UNKNOWN } from "@woodchuck/core";
import { type Preprocessing, Preprocessor, RARE_TOKEN } from "@woodchuck/text";
import type { CountingSettings } from "../counts/options";
import { ENGLISH_NEGATORS, NegationScope, WordMarker } from "./negation";
import { type FixedTypes, TokenStream } from "./token-stream";
import type { Tokens } from "./tokens";

/** The ways to see a text: as preprocessed, with negated and rare words respelled, or with its case and endings. */
export type View = "tokens" | "words" | "cased";

export interface TextSetup {
  readonly fixed?: FixedTypes;
  /** With `rareClass`, the words that are not rare. */
  readonly commonWords?: StringTable;
  readonly checksum?: Checksum;
}

/** Holds the text of one field. It works out each view once, and only if a block asks for it. */
export class TextReader {
  private text = "";
  private tokens: Tokens | undefined;
  private words: Tokens | undefined;
  private cased: Tokens | undefined;
  private readonly stream: TokenStream;
  private casedStream: TokenStream | undefined;
  private readonly scope: NegationScope | undefined;
  private readonly marker: WordMarker | undefined;

  constructor(
    private readonly preprocessing: Preprocessing,
    { negation, negators }: CountingSettings,
    private readonly setup: TextSetup,
  ) {
    const preprocessor = new Preprocessor(preprocessing);
    const { fixed, commonWords } = setup;
    this.stream = new TokenStream(preprocessor, fixed);
    if (negation) {
      const words = (negators ?? ENGLISH_NEGATORS).split(",");
      const spelled = words.map((word) => preprocessor.word(word.trim()).toLowerCase());
      this.scope = new NegationScope(new Set(spelled), negators === undefined);
    }
    if (negation || commonWords)
      this.marker = new WordMarker((word) => (commonWords?.idOf(word) === UNKNOWN ? RARE_TOKEN : word));
  }

  load(text: string): void {
    this.text = text;
    this.tokens = this.words = this.cased = undefined;
  }

  view(view: View): Tokens {
    if (view === "cased") return (this.cased ??= this.readCased());
    if (!this.tokens) {
      const tokens = this.stream.read(this.text, this.setup.checksum);
      this.tokens = this.scope ? this.scope.mark(tokens) : tokens;
    }
    return view === "words" && this.marker ? (this.words ??= this.marker.mark(this.tokens)) : this.tokens;
  }

  private readCased(): Tokens {
    const { tokenizer, pattern, normalize, redact } = this.preprocessing;
    this.casedStream ??= new TokenStream(
      new Preprocessor({ normalize, redact, pattern, ...(typeof tokenizer === "string" && { tokenizer }) }),
    );
    return this.casedStream.read(this.text);
  }
}
