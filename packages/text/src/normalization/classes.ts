// Tokens that stand for a whole class of words.
export const EMAIL_TOKEN = "_email_";
export const DIGITS_TOKEN = "_digits_";
export const NUMBER_TOKEN = "_number_";
export const RARE_TOKEN = "_rare_";

/** Digits of any script, with an optional sign and single separators: `7`, `-3.5`, `1,024`, `10:30`. */
export const isNumber = (token: string) =>
  /^[+−-]?[.,]?\p{Nd}/u.test(token) && !/[^\p{Nd}.,:/٫٬]|\P{Nd}(?!\p{Nd})/u.test(token.replace(/^[+−-]/, ""));
