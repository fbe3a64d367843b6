import type { Token } from "../tokenizers/tokenize";
import { execAll } from "./pattern";
import { IN_WORD, lazyRegex } from "./pieces";

export interface Quantity extends Token {
  readonly kind: "price" | "size" | "number";
  /** The figure as it is written, with any multiplier, such as `1,024.5` or `3 million`. */
  readonly amount: string;
  /** The currency or the unit of measure, as it is written. */
  readonly unit?: string;
}

// Every repetition here has a bound, so the work at one position has one too.
const numeral = /* @__PURE__ */ lazyRegex(() => {
  const forms = [
    String.raw`\d?(?: \d{1,2})?(?<![/⁄]\d{1,2})[/⁄]\d{1,2}(?![/⁄])`, // 1/2 and 2 1/2, but not the date 1/2/27

    String.raw`\d{0,2}(?:,\d{2,3}){0,9},\d{3}(?:\.\d{1,40})?`, // 1,024.5 and 1,00,000
    String.raw`\d{0,2}(?:\.\d{3}){1,9}(?:,\d{1,40})?`, // 1.024,5
    String.raw`\d{0,2}(?:['’\u00a0\u2009\u202f٬]\d{3}){1,9}(?:[.,٫]\d{1,40})?`, // 1'024.5
    String.raw`(?<!\d,\d)\d{0,99},\d{1,40}(?!,\d)`, // 3,5, but not the list 3,5,7
    String.raw`\d{0,99}(?:[.٫]\d{1,100})?(?:[eE][+−-]?\d{1,4})?`,
  ];
  // A rough class ahead of the exact one makes the scan for a digit ten times faster.
  const firstDigit = String.raw`[0-9\u0660-\u{1ffff}](?<=\d)`;
  // Digits joined by more points, as in a version or an IP address, are no number.
  return String.raw`${firstDigit}(?<!\d\.?\d)(?:${forms.join("|")})(?!\.?\d)`.replaceAll("\\d", "\\p{Nd}");
});

const CODES =
  "USD|EUR|GBP|JPY|CNY|RMB|INR|CAD|AUD|NZD|CHF|SEK|NOK|DKK|PLN|CZK|HUF|RUB|UAH|BRL|MXN|ZAR|KRW|HKD|SGD|AED|BTC";
const CURRENCY_WORDS =
  "(?:dollar|euro|cent|rupee|peso|franc|ro?uble)s?|pounds? sterling|pence|yen|yuan|zł|Kč|kr";
const UNITS = [
  "[kKMGTPE]i?[Bb](?:it)?s?|[kmgt]b|(?:[Kk]ilo|[Mm]ega|[Gg]iga|[Tt]era|[Pp]eta)?(?:[Bb]yte|bit)s?",
  "[kcmµμn]?m[²³23]?|(?:kilo|centi|milli)?(?:met(?:er|re)|gram(?:me)?|lit(?:er|re))s?",
  "inch(?:es)?|f(?:oo|ee)?t|(?:yard|yd|mile|acre|hectare|pixel)s?|mi|ha|px|sq ?(?:ft|mi|km|m)",
  "[kKmµμ]?g|(?:ton(?:ne)?|pound|lb|ounce|gallon|pint)s?|(?:fl )?oz|[mcd]?[lL]",
].join("|");
const GAP = "[ \\u00a0\\u2009\\u202f]";

/** What may stand on either side of a numeral. Each is tried at one position only. */
function buildContext() {
  const sticky = (source: string) => new RegExp(source, "uy");
  const ends = `(?!${IN_WORD})`;
  const scale = `(?:${GAP}?(?:thousand|[mb]illion|trillion|lakh|crore|bn|mn)|[kKmMB])${ends}`;
  const currency = `(?:US|AU|CA|NZ|HK|[ACRS])\\$|(?:${CODES})\\$?|Rs\\.?`;
  return {
    currencyBefore: sticky(`(?<=((?<!${IN_WORD})(?:${currency})|\\p{Sc})(${GAP}?[−-]?\\.?))`),
    scale: sticky(scale),
    currencyAfter: sticky(
      `(${scale})?${GAP}?(\\p{Sc}(?!\\p{Nd})|[円元원]|(?:${CODES}|${CURRENCY_WORDS})${ends})`,
    ),
    unitAfter: sticky(`(${GAP}(?:thousand|[mb]illion))?(?:${GAP}|-)?(${UNITS})(?!${IN_WORD}|/[hs])`),
    spacedGroups: sticky(String.raw`(?<=(?<![\d.,])\d{1,3})(?: \d{3}){1,6}(?:[.,]\d{1,40})?(?!\d)`),
    sign: sticky(`(?<=(?<!${IN_WORD}|[.)%+−-])([+−-]?\\.?))`),
    insideWord: sticky(`(?<=${IN_WORD})`),
    insideCode: sticky(String.raw`[a-zA-Z_]{1,8}\d`),
  };
}

let context: ReturnType<typeof buildContext> | undefined;

function matchAt(regex: RegExp, text: string, at: number): RegExpExecArray | null {
  regex.lastIndex = at;
  return regex.exec(text);
}

/** Finds each numeral once, and lets its neighbours say whether it is a price, a size or a bare number. */
export function findQuantities(text: string, kinds: readonly string[]): Quantity[] {
  const around = (context ??= buildContext());
  const [prices, sizes, numbers] = ["price", "size", "number"].map((kind) => kinds.includes(kind));
  const found: Quantity[] = [];
  let taken = 0;
  const signed = (at: number) => Math.max(taken, at - (matchAt(around.sign, text, at)?.[1].length ?? 0));
  const add = (kind: Quantity["kind"], start: number, end: number, amount: string, unit?: string) => {
    found.push({ kind, text: text.slice(start, end), start, end, amount, unit });
    taken = end;
  };

  for (const { 0: digits, index } of execAll(numeral(), text)) {
    if (index < taken) continue;
    const end = index + digits.length;
    const before = prices && matchAt(around.currencyBefore, text, index);
    if (before && index - before[1].length - before[2].length >= taken) {
      const [, unit, gap] = before;
      const start = signed(index - gap.length - unit.length);
      const groups = matchAt(around.spacedGroups, text, end)?.[0] ?? "";
      const scale = groups + (matchAt(around.scale, text, end + groups.length)?.[0] ?? "");
      const minus = text[start] === "-" || text[start] === "−" ? text[start] : "";
      add("price", start, end + scale.length, minus + gap.trimStart() + digits + scale, unit);
      continue;
    }
    if (matchAt(around.insideWord, text, index)) continue;
    const start = signed(index);
    // Plain spaces group digits only beside a currency or a unit, as in 10 000 km.
    const groupedEnd = end + (matchAt(around.spacedGroups, text, end)?.[0].length ?? 0);
    const currency = prices && matchAt(around.currencyAfter, text, groupedEnd);
    const after = currency || (sizes && matchAt(around.unitAfter, text, groupedEnd));
    if (after) {
      const amount = text.slice(start, groupedEnd) + (after[1] ?? "");
      add(currency ? "price" : "size", start, groupedEnd + after[0].length, amount, after[2]);
    } else if (numbers && !matchAt(around.insideCode, text, end))
      add("number", start, end, text.slice(start, end));
  }
  return found;
}
