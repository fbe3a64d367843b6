/** The part of a file that has been read and not yet copied, exactly as it is written. */
export class SourceLines {
  private text = "";
  private position = 0;
  private line = 1;
  private readonly lineEnd = /\r\n?|\n/g;

  add(chunk: string): void {
    this.text = this.text.slice(this.position) + chunk;
    this.position = 0;
  }

  /** Takes what stands before the start of `line`. */
  takeUpTo(line: number): string {
    const start = this.position;
    for (; this.line < line && this.position < this.text.length; this.line++) {
      this.lineEnd.lastIndex = this.position;
      this.position = this.lineEnd.test(this.text) ? this.lineEnd.lastIndex : this.text.length;
    }
    return this.text.slice(start, this.position);
  }
}
