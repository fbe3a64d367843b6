import { type IntList, Utf8Buffer } from "@woodchuck/core";
import { AddedTokenFinder } from "../added-tokens";
import type { AddedToken, BpeDefinition } from "../definition";
import { KernelEncoder } from "../kernel/kernel-encoder";
import { WordEncoder } from "./word-encoder";

const BLANK = 0x20;

/** The text being encoded, and the lists that its ids and their byte offsets are appended to. */
export interface Job {
  readonly text: Utf8Buffer;
  readonly ids: IntList;
  readonly spans?: IntList;
}

/** Cuts added tokens out of UTF-8 text, and encodes the words between them. */
export class Encoder {
  private readonly words: KernelEncoder | WordEncoder;
  private readonly prefixSpace: boolean;
  private readonly allFinders: AddedTokenFinder[];
  private readonly plainFinders: AddedTokenFinder[];
  private readonly prefixed = new Utf8Buffer();

  constructor(definition: BpeDefinition) {
    const { addedTokens, prefixSpace } = definition.settings;
    this.words = KernelEncoder.start(definition) ?? new WordEncoder(definition);
    this.prefixSpace = prefixSpace;
    this.allFinders = findersOf(addedTokens);
    this.plainFinders = findersOf(addedTokens.filter(({ special }) => !special));
  }

  encodeRange(job: Job, start: number, end: number): void {
    this.cut(job, start, end, this.allFinders, 0);
  }

  /** Writes `string` into the job's buffer, and encodes all of it. */
  encodeString(job: Job, string: string, specialTokens: boolean): void {
    const finders = specialTokens ? this.allFinders : this.plainFinders;
    const needed = finders.some((finder) => finder.mayMatch(string));
    this.cut(job, 0, job.text.write(string).length, finders, needed ? 0 : finders.length);
  }

  /** Encodes the tokens that one finder finds, and leaves the text between them to the next. */
  private cut(job: Job, start: number, end: number, finders: AddedTokenFinder[], pass: number): void {
    if (start === end) return;
    if (pass === finders.length) return this.encodeWords(job, start, end);
    for (let match; (match = finders[pass].find(job.text.bytes, start, end)); start = match.end) {
      this.cut(job, start, match.start, finders, pass + 1);
      job.ids.push(match.token.id);
      job.spans?.push(match.start);
      job.spans?.push(match.end);
    }
    this.cut(job, start, end, finders, pass + 1);
  }

  private encodeWords({ text, ids, spans }: Job, start: number, end: number): void {
    if (!this.prefixSpace || text.bytes[start] === BLANK)
      return this.words.encode(text, start, end, ids, spans);
    const bytes = new Uint8Array(1 + end - start).fill(BLANK, 0, 1);
    bytes.set(text.bytes.subarray(start, end), 1);
    const firstSpan = spans?.length ?? 0;
    this.words.encode(this.prefixed.writeBytes(bytes), 0, bytes.length, ids, spans);
    for (let at = firstSpan; spans && at < spans.length; at++)
      spans.items[at] = start + Math.max(spans.items[at] - 1, 0);
  }
}

function findersOf(tokens: readonly AddedToken[]): AddedTokenFinder[] {
  return [false, true]
    .map((normalized) => tokens.filter((token) => token.normalized === normalized))
    .filter((group) => group.length > 0)
    .map((group) => new AddedTokenFinder(group));
}
