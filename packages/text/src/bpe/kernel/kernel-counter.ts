import { Utf8Buffer } from "@woodchuck/core";
import { Kernel } from "./kernel";

/** A record is a word's length, its count, and its bytes. */
const COUNT = 4;
const BYTES = 8;
/** The kernel's counts have 31 bits, which this much text cannot overflow. */
const MAX_UNREPORTED_BYTES = 2 ** 30;

type OnWord = (text: Utf8Buffer, start: number, end: number, count: number) => void;

/** Counts GPT-2's words, and reports them in bulk. A word may be reported more than once, and its counts add up. */
export class KernelCounter {
  private unreportedBytes = 0;
  private readonly records = new Utf8Buffer();

  private constructor(
    private readonly kernel: Kernel,
    private readonly onWord: OnWord,
  ) {}

  static start(onWord: OnWord): KernelCounter | undefined {
    const kernel = Kernel.start(0);
    return kernel && new KernelCounter(kernel, onWord);
  }

  count(text: Utf8Buffer, start: number, end: number): void {
    const { exports } = this.kernel;
    const take = (size: number, limit: number) => {
      if (exports.isFull() || this.unreportedBytes > MAX_UNREPORTED_BYTES) this.report();
      const taken = exports.count(size, limit);
      this.unreportedBytes += taken;
      return taken;
    };
    this.kernel.feed(text, start, end, take, (from, to) => this.onWord(text, from, to, 1));
  }

  /** Reports the words that the kernel still holds. */
  report(): void {
    const { exports, buffer } = this.kernel;
    const records = this.records.writeBytes(
      new Uint8Array(buffer, exports.RECORDS.value, exports.recordBytes()),
    );
    for (let at = 0, end; at < records.length; at = end) {
      end = at + BYTES + records.view.getInt32(at, true);
      this.onWord(records, at + BYTES, end, records.view.getInt32(at + COUNT, true));
    }
    exports.forget();
    this.unreportedBytes = 0;
  }
}
