import { type Given, option, type Resolved, resolveOptions } from "@woodchuck/core";
import { checkText } from "../tokenizers/tokenize";
import { stripAccents } from "./accents";
import { foldCase } from "./case-folding";
import { toForm } from "./forms";

/** The options that change characters. Each kind of model has its own defaults. */
export function normalizationOptions(defaults: { lowercase: boolean; straightenQuotes: boolean }) {
  return {
    normalize: option.choice(
      "nfc",
      ["nfc", "nfd", "nfkc", "nfkd", "none"],
      "the Unicode form; nfkc also makes ligatures and full-width letters plain",
    ),
    straightenQuotes: option.flag(defaults.straightenQuotes, "make curly quotes and apostrophes straight"),
    lowercase: option.flag(defaults.lowercase, "put text in lower case"),
    foldCase: option.flag(false, "fold case in full, so that ß matches ss"),
    stripAccents: option.flag(false, "take accents off letters"),
  };
}

const schema = /* @__PURE__ */ normalizationOptions({ lowercase: false, straightenQuotes: false });

export type Normalization = Resolved<typeof schema>;

const FORMS = { nfc: "NFC", nfd: "NFD", nfkc: "NFKC", nfkd: "NFKD" } as const;

/** Normalises a string's characters. With no options it composes accents (NFC). */
export function normalize(text: string, options: Given<typeof schema> = {}): string {
  checkText(text);
  return applyNormalization(text, resolveOptions(schema, options));
}

export function applyNormalization(text: string, settings: Normalization): string {
  const form = settings.normalize === "none" ? undefined : FORMS[settings.normalize];
  // Decomposing comes before case, as in Unicode's caseless matching: ℌ has no lower case, but H has.
  if (form === "NFKC" || form === "NFKD") text = toForm(text, "NFKD");
  else if (form && settings.foldCase) text = toForm(text, "NFD");
  if (settings.foldCase) text = foldCase(text);
  else if (settings.lowercase) text = text.toLowerCase();
  if (settings.stripAccents) text = stripAccents(text);
  if (form || settings.stripAccents) text = toForm(text, form ?? "NFC");
  return settings.straightenQuotes ? straightenQuotes(text) : text;
}

const straightenQuotes = (text: string) =>
  text.replace(/[‘’“”]/g, (quote) => (quote === "‘" || quote === "’" ? "'" : '"'));
