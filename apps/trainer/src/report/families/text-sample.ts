import { grouped } from "../../terminal/output";
import { clipped, LONGEST_TEXT } from "../page/text";
import { Reservoir } from "../samples";

export const linesOf = (passage: string) => passage.split("\n").filter((line) => line.trim() !== "");

/** Ends at a word where it can, and without an ellipsis, which a model would read as part of the text. */
const opening = (line: string) =>
  line.length <= LONGEST_TEXT
    ? structuredClone(line)
    : clipped(line, LONGEST_TEXT).replace(/(?:\s\S{0,40})?…$/u, "");

/** An even sample of a text's lines, each cut to a length that a page can show. */
export class TextSample extends Reservoir<string> {
  add(passage: string): void {
    for (const line of linesOf(passage)) this.offer(() => opening(line.trim()));
  }

  get description(): string {
    const all = `the ${grouped(this.offered)} lines`;
    const some = this.offered > this.items.length ? `a sample of ${grouped(this.items.length)} of ` : "";
    return `${some}${all}, up to ${LONGEST_TEXT} characters of each`;
  }
}
