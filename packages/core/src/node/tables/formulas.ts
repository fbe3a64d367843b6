/** Some spreadsheets also run the full-width forms. */
const SIGN = String.raw`[=+\-@＝＋－＠]`;

const STARTS_WITH_SIGN = new RegExp(String.raw`^\s*${SIGN}`);

/** A signed number as any country writes it, with its exponent, per cent or currency sign. */
const NUMBER = /^[+-]\p{Sc}?[.,]?\d[\d.,]*(?:e[+-]?\d+)?\s?[%\p{Sc}]?$/iu;

/** A dash for "none", or a Markdown table's rule. */
const DASHES = /^-+:?$/;

function isFormula(text: string): boolean {
  if (!STARTS_WITH_SIGN.test(text)) return false;
  const trimmed = text.trim();
  return !NUMBER.test(trimmed) && !DASHES.test(trimmed);
}

/** A cell of CSV that a spreadsheet shows as the text that it is. */
export function csvCell(text: string, delimiter = ","): string {
  const inert = isFormula(text) ? `'${text}` : text;
  return /["\r\n]/.test(inert) || inert.includes(delimiter) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

/** Makes the function that puts `'` before each formula in whole rows, as they are written, and changes nothing else. */
export function formulaGuard(delimiter: string): (rows: string) => string {
  const mark = delimiter.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
  const blank = String.raw`[^\S\r\n${delimiter.includes("\t") ? "\t" : ""}]`;
  const suspect = new RegExp(String.raw`(?:^|${mark})(?:"\s*|${blank}*)${SIGN}`, "m");
  const cellEnd = new RegExp(String.raw`${mark}|[\r\n]|$`, "g");
  return (rows) => {
    if (!suspect.test(rows)) return rows;
    let guarded = "";
    for (let start = 0; start < rows.length; start = cellEnd.lastIndex) {
      const opening = rows[start] === '"' ? start + 1 : start;
      cellEnd.lastIndex = opening > start ? closingQuote(rows, opening) : start;
      const end = cellEnd.exec(rows)?.index ?? rows.length;
      const text = rows.slice(opening, opening > start && rows[end - 1] === '"' ? end - 1 : end);
      guarded +=
        rows.slice(start, opening) + (isFormula(text) ? "'" : "") + rows.slice(opening, cellEnd.lastIndex);
    }
    return guarded;
  };
}

/** The place of the quote that ends a cell, or `from` if it is never closed. */
function closingQuote(rows: string, from: number): number {
  let at = rows.indexOf('"', from);
  while (at >= 0 && rows[at + 1] === '"') at = rows.indexOf('"', at + 2);
  return at < 0 ? from : at;
}
