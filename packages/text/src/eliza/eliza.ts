import { fillTemplate } from "../patterns/template";
import { splitSentences } from "../sentences/splitter";
import { LISTENER_SCRIPT } from "./listener";
import { reflect } from "./reflect";
import { parseScript, type Script, tidy } from "./script";

export interface ElizaReply {
  readonly text: string;
  /** Whether the user has said goodbye. */
  readonly done: boolean;
}

const MAX_MEMORIES = 20;

/** One conversation in the manner of Weizenbaum's ELIZA (1966). The same words always get the same replies. */
export class Eliza {
  readonly greeting: string | undefined;
  private readonly script: Script;
  private readonly turns = new Map<readonly string[], number>();
  private readonly memories: string[] = [];

  /** `name` stands for the script in messages. */
  constructor(script: string = LISTENER_SCRIPT, name = "the script") {
    this.script = parseScript(script, name);
    this.greeting = this.script.greeting;
  }

  reply(message: string): ElizaReply {
    const text = tidy(message).replace(/\s+/g, " ").trim();
    const { quit, farewell = "", fallbacks } = this.script;
    if (quit?.find(text)) return { text: farewell, done: true };
    return { text: this.applyRules(text) ?? this.memories.shift() ?? this.next(fallbacks), done: false };
  }

  /** The reply of the highest-ranked rule that matches in any sentence. */
  private applyRules(text: string): string | undefined {
    const sentences = splitSentences(text);
    const turnAround = (piece: string) => reflect(withoutFinalStop(piece), this.script.reflections);
    for (const { pattern, replies, memories } of this.script.rules) {
      for (const sentence of sentences) {
        const match = pattern.find(sentence.text);
        if (!match) continue;
        if (memories.length > 0 && this.memories.length < MAX_MEMORIES)
          this.memories.push(fillTemplate(this.next(memories), match, turnAround));
        return fillTemplate(this.next(replies), match, turnAround);
      }
    }
    return undefined;
  }

  /** Takes replies in turn, so that none comes twice in a row. */
  private next(replies: readonly string[]): string {
    const turn = this.turns.get(replies) ?? 0;
    this.turns.set(replies, turn + 1);
    return replies[turn % replies.length];
  }
}

function withoutFinalStop(piece: string): string {
  let end = piece.length;
  while (end > 0 && /[\p{Terminal_Punctuation}… ]/u.test(piece[end - 1])) end--;
  return piece.slice(0, end).trimStart();
}
