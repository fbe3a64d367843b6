import { DataError, LimitError } from "../../errors";
import { type Given, resolveOptions } from "../../options";
import type { Controls } from "../../training/progress";
import { displayName, extensionOf, listFiles } from "../files/input";
import { classifyConlluRow } from "./conllu-rows";
import { textReaderOptions } from "./options";
import { linesOf, readText, wholeLines } from "./text-chunks";

/** Options of `readConllu`. */
export const conlluReaderOptions = { encoding: textReaderOptions.encoding };

export type ConlluReaderOptions = Given<typeof conlluReaderOptions> & Controls;

/** A syntactic word. A field that the file gives as `_` is `undefined`. */
export interface ConlluWord {
  readonly form: string;
  readonly lemma?: string;
  readonly upos?: string;
  readonly xpos?: string;
  readonly feats?: string;
  readonly head?: string;
  readonly deprel?: string;
  readonly deps?: string;
  readonly misc?: string;
}

/** A token of the text that stands for several words, such as `don't`. */
export interface MultiwordToken {
  readonly form: string;
  /** Its words, as `words.slice` takes them. */
  readonly start: number;
  readonly end: number;
  readonly misc?: string;
}

export interface ConlluSentence {
  /** Ranges and empty nodes are not words. */
  readonly words: ConlluWord[];
  readonly multiwordTokens: MultiwordToken[];
  /** `# text = Hi` is `text` → `Hi`. `# newpar` and `# newpar id = 1` both give the key `newpar`. */
  readonly comments: Map<string, string>;
  /** The line where it starts. */
  readonly line: number;
}

const MAX_SENTENCE_LINES = 2 ** 20;

export const isConlluFile = (path: string) => extensionOf(path) === ".conllu";

/** Streams the sentences of CoNLL-U files, or of the `.conllu` files in folders. */
export async function* readConllu(
  paths: string | readonly string[],
  { onProgress, signal, ...given }: ConlluReaderOptions = {},
): AsyncGenerator<ConlluSentence> {
  const { encoding } = resolveOptions(conlluReaderOptions, given);
  for (const path of [paths].flat()) {
    const all = await listFiles([path]);
    const files = all.filter((file) => file === path || isConlluFile(file));
    if (files.length < all.length)
      onProgress?.({
        type: "note",
        message: `${path}: passed over ${all.length - files.length} files not named .conllu`,
      });
    let empty = true;
    for (const file of files) {
      const parser = new SentenceParser(displayName(file));
      for await (const chunk of withLastBlankLine(wholeLines(readText(file, { encoding, signal }), file))) {
        for (const line of linesOf(chunk)) {
          const sentence = parser.read(line);
          if (!sentence) continue;
          empty = false;
          yield sentence;
        }
      }
    }
    if (empty) throw new DataError(`${displayName(path)} has no CoNLL-U sentences`);
  }
}

async function* withLastBlankLine(chunks: AsyncIterable<string>): AsyncGenerator<string> {
  yield* chunks;
  yield "\n";
}

const present = (field: string) => (field === "_" || field === "" ? undefined : field);

class SentenceParser {
  private line = 0;
  private sentence?: ConlluSentence;

  constructor(private readonly name: string) {}

  /** Takes the next line, and returns the sentence that it ends. */
  read(text: string): ConlluSentence | undefined {
    this.line++;
    const trimmed = text.trim();
    if (trimmed === "") {
      // Comments with no words yet belong to the next sentence.
      const finished = this.sentence?.words.length ? this.sentence : undefined;
      if (finished) this.sentence = undefined;
      return finished;
    }
    const sentence = (this.sentence ??= {
      words: [],
      multiwordTokens: [],
      comments: new Map(),
      line: this.line,
    });
    if (this.line - sentence.line >= MAX_SENTENCE_LINES)
      throw new LimitError(
        `${this.name}, line ${sentence.line}: the sentence has over ${MAX_SENTENCE_LINES} lines`,
      );
    if (trimmed.startsWith("#")) addComment(sentence.comments, trimmed.slice(1));
    else this.addRow(sentence, trimmed.split("\t"));
    return undefined;
  }

  private addRow({ words, multiwordTokens }: ConlluSentence, fields: string[]): void {
    const [id, form, lemma, upos, xpos, feats, head, deprel, deps, misc] = fields;
    const row = classifyConlluRow(id, fields.length, words.length + 1, this.fault);
    if (form === "") throw this.fault("the word is empty");
    if (row === "word") {
      words.push({
        form,
        // The word "_" is its own lemma.
        lemma: form === "_" && lemma === "_" ? lemma : present(lemma),
        upos: present(upos),
        xpos: present(xpos),
        feats: present(feats),
        head: present(head),
        deprel: present(deprel),
        deps: present(deps),
        misc: present(misc),
      });
    } else if (row !== "empty node") multiwordTokens.push({ form, ...row, misc: present(misc) });
  }

  private readonly fault = (message: string) => new DataError(`${this.name}, line ${this.line}: ${message}`);
}

function addComment(comments: Map<string, string>, text: string): void {
  const equals = text.indexOf("=");
  const key = (equals < 0 ? text : text.slice(0, equals)).trim();
  const value = equals < 0 ? "" : text.slice(equals + 1).trim();
  comments.set(key === "newpar id" || key === "newdoc id" ? key.slice(0, -3) : key, value);
}
