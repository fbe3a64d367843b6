/** A long row of tildes underlines a heading. */
const FENCE = /^[\s>]*(?:(`{3,})[^`]*|(~{3,4})[^~]*)$/;
const HTML_BLOCK = /^\s*<(pre|script|style)[\s>]/i;
const INDENTED = /^(?: {4}|\t)/;
/** Paragraphs and lists are indented too, but open with a capital, a quote, a marker or a script without case. */
const PROSE_START = /^\s*(?:[\p{Lu}\p{Lo}"'“‘«„]|(?:[-*+]|\d+[.)])\s)/u;
const CODE_SIGN = /[={}]/;

/** Follows the lines of a document in order, to tell its blocks of code from its prose. */
export class CodeBlocks {
  /** Matches the line that ends the open block. */
  private closing?: RegExp;
  private followsProse = false;

  isCode(line: string): boolean {
    if (this.closing) {
      if (this.closing.test(line)) this.closing = undefined;
      return true;
    }
    const fence = FENCE.exec(line);
    const element = HTML_BLOCK.exec(line)?.[1];
    if (fence) this.closing = new RegExp(`^[\\s>]*${fence.at(1) ?? fence[2]}+\\s*$`);
    else if (element) {
      this.closing = new RegExp(`</${element}>`, "i");
      return this.isCode(line);
    }
    const isCode = fence !== null || this.isIndentedCode(line);
    this.followsProse = !isCode && line.trim() !== "";
    return isCode;
  }

  private isIndentedCode(line: string): boolean {
    return INDENTED.test(line) && (CODE_SIGN.test(line) || (!this.followsProse && !PROSE_START.test(line)));
  }
}
