/**
 * Unicode's full case folding, which JavaScript lacks: `Straße` and `STRASSE` both give `strasse`.
 * A trip through upper case does it, with the runtime's own tables, for all but three things.
 */
export function foldCase(text: string): string {
  const lower = text.toLowerCase();
  if (!/[\u00b5-\uffff]/.test(lower)) return lower;
  return (
    lower
      // Dotless ı would come back with a dot.
      .replace(/[^ı]+/g, (part) => part.toUpperCase().toLowerCase())
      .replaceAll("ς", "σ")
      // Cherokee had capitals first, and so folds to them.
      .replace(/[\u13f8-\u13fd\uab70-\uabbf]+/g, (part) => part.toUpperCase())
  );
}
