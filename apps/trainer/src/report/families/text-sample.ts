import { grouped } from "../../terminal/output";
import { clipped, LONGEST_TEXT } from "../page/text";
import { Reservoir } from "../samples";

export const linesOf = (passage: string) => passage.split("\n").filter((line) => line.trim() !== "");

/** An even sample of a text's lines, each cut to a length that a page can show. */
export class TextSample extends Reservoir<string> {
  add(passage: string): void {
    for (const line of linesOf(passage)) this.offer(() => clipped(line.trim(), LONGEST_TEXT));
  }

  get description(): string {
    const all = `the ${grouped(this.offered)} lines`;
    return this.offered > this.items.length ? `a sample of ${grouped(this.items.length)} of ${all}` : all;
  }
}
