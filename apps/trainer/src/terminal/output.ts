import { once } from "node:events";
import stringWidth from "string-width";

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  // A reader such as `head` that has seen enough is no failure.
  if (error.code === "EPIPE") process.exit(0);
  console.error(`woodchuck: cannot write the output: ${error.message}`);
  process.exit(1);
});

/** Shows control characters as escapes, so that text from a file cannot drive the terminal. */
export const printable = (text: string) =>
  text.replace(/\p{Cc}/gu, (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, "0")}`);

/** Text is copied exactly, except that it must not drive a terminal. */
export const safeOnTerminal = (text: string) =>
  process.stdout.isTTY ? text.replace(/[^\P{Cc}\t\r\n]/gu, printable) : text;

/** Writes to standard output, at the pace of its reader. */
export async function write(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, "drain");
}

export async function print(lines: readonly string[]): Promise<void> {
  if (lines.length > 0) await write(`${lines.join("\n")}\n`);
}

/** A result in both of its forms. */
export interface Report {
  readonly json: object;
  readonly lines: readonly string[];
}

export const printReport = (report: Report, json?: boolean) =>
  print(json ? [JSON.stringify(report.json)] : report.lines);

/** Lines up cells in columns, by the room that they take on a terminal. */
export function aligned(rows: readonly (readonly string[])[]): string[] {
  const cells = rows.map((row) => row.map(printable));
  const widths: number[] = [];
  for (const row of cells)
    row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, stringWidth(cell))));
  return cells.map((row) =>
    row
      .map((cell, column) => cell + " ".repeat(widths[column] - stringWidth(cell)))
      .join("  ")
      .trimEnd(),
  );
}

export const percent = (share: number) => `${(100 * share).toFixed(1)}%`;

/** Groups digits by hand: starting `Intl` takes longer than many commands do. */
export const grouped = (count: number) => String(Math.round(count)).replace(/\B(?=(\d{3})+$)/g, ",");
