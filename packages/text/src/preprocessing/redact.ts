// Underscores are word characters, so every tokenizer keeps these whole.
const EMAIL_TOKEN = "_email_";
const DIGITS_TOKEN = "_digits_";

// The look-behind starts a match only where a name starts, which keeps the search linear.
const NAME = String.raw`[\p{L}\p{M}\p{N}._%+'=-]`;
const DOMAIN_PART = String.raw`[\p{L}\p{M}\p{N}_-]+`;
const EMAIL = new RegExp(`(?<!${NAME})${NAME}+@${DOMAIN_PART}(?:\\.${DOMAIN_PART}){0,8}`, "gu");

// Five digits or more, also in the groups that people write card and telephone numbers in.
const DIGITS = /\p{Nd}(?:[\p{Zs}\p{Pd}./()]{0,3}\p{Nd}){4,200}/gu;

/** Replaces e-mail addresses and long runs of digits with class tokens. */
export function redact(text: string): string {
  return (text.includes("@") ? text.replace(EMAIL, ` ${EMAIL_TOKEN} `) : text).replace(
    DIGITS,
    ` ${DIGITS_TOKEN} `,
  );
}
