export type UnicodeForm = "NFC" | "NFD" | "NFKC" | "NFKD";

/** Unicode's stream-safe format (UAX #15) allows this many marks in a row, which no language reaches. */
export const MAX_MARKS = 30;
/** What normalisation may reorder. The half-width voicing marks are letters until it decomposes them. */
export const MARKS = String.raw`\p{M}\uff9e\uff9f`;

const PROBE_STEP = 512;
let probe: RegExp | undefined;

/** `text.normalize(form)`, which sorts each run of marks in quadratic time, made linear. */
export function toForm(text: string, form: UnicodeForm): string {
  if (!hasPileOfMarks(text)) return text.normalize(form);
  const fullRun = new RegExp(`([${MARKS}]{${MAX_MARKS}})`, "u");
  return text
    .split(fullRun)
    .map((part) => part.normalize(form))
    .join("");
}

/** A run long enough to be slow must cover one of the places that this looks at. */
function hasPileOfMarks(text: string): boolean {
  for (let at = PROBE_STEP; at < text.length; at += PROBE_STEP) {
    if (text.charCodeAt(at) < 0x300) continue;
    probe ??= new RegExp(`[${MARKS}]{${MAX_MARKS + 1}}`, "uy");
    probe.lastIndex = at;
    if (probe.test(text)) return true;
  }
  return false;
}
