import { WordIndex } from "@woodchuck/text";
import type { Channel } from "./errors/channel";
import type { Lexicon } from "./lexicon";

/** A word that may have been meant. */
export interface Candidate {
  readonly id: number;
  /** −ln P(typed | word), given that the word was misspelt. */
  readonly channelCost: number;
  /** The channel's cost plus that of the word's rarity. */
  readonly cost: number;
}

export interface CandidateSearch {
  readonly maxDistance: number;
  /** The power to which a word's frequency is raised. */
  readonly priorPower: number;
  /** How far a candidate's cost may lie above the best. */
  readonly margin: number;
  readonly maxChannelCost: number;
}

/** Edits seldom cost less than this each, so a word that is already cheaper ends the widening of the search. */
const CHEAP_EDIT = 2;

/** Finds the words near a typed one in the edit-distance index, and ranks them by the channel and their frequency. */
export class CandidateFinder {
  private readonly index: WordIndex;

  constructor(
    private readonly lexicon: Lexicon,
    private readonly channel: Channel,
  ) {
    this.index = new WordIndex(lexicon.words);
  }

  /** The other words that `typed` may stand for, likeliest first. */
  find(typed: string, { maxDistance, priorPower, margin, maxChannelCost }: CandidateSearch): Candidate[] {
    const { channel } = this;
    const { rarities } = this.lexicon;
    channel.observe(typed);
    const found: Candidate[] = [];
    let best = Infinity;
    let bestChannelCost = Infinity;
    // Every short word is within a few edits of every other.
    const farthest = Math.min(maxDistance, Math.ceil((typed.length + 1) / 2));
    for (let searched = 0, edits = 1; edits <= farthest; searched = edits++) {
      if (searched > 0 && Math.min(bestChannelCost, maxChannelCost) < edits * CHEAP_EDIT) break;
      for (const { id, word, distance } of this.index.within(typed, { maxDistance: edits })) {
        if (distance <= searched) continue;
        const prior = priorPower * rarities[id];
        const channelCost = channel.costOf(word, Math.min(maxChannelCost, best + margin - prior));
        if (channelCost === Infinity) continue;
        const cost = channelCost + prior;
        found.push({ id, channelCost, cost });
        if (cost < best) [best, bestChannelCost] = [cost, channelCost];
      }
    }
    return found.filter(({ cost }) => cost <= best + margin).sort((a, b) => a.cost - b.cost || a.id - b.id);
  }
}
