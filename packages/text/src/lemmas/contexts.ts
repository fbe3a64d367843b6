// The keys under which a learned lemmatizer counts rules. Training and look-up must agree on them.

/** Stands for the tag where none is given. Every word is counted under it too. */
export const ANY_TAG = "";

/** A longer word is its own lemma. Finding a rule takes time that grows with the square of the length. */
export const MAX_WORD_LENGTH = 256;

const MAX_SUFFIX_LENGTH = 7;

export const formKey = (form: string, tag: string) => `f${tag}\t${form}`;

export const lemmaKey = (lemma: string, tag: string) => `l${tag}\t${lemma}`;

function shapeOf(form: string): string {
  if (form === form.toLowerCase()) return "x";
  return form === form.toUpperCase() ? "X" : "Xx";
}

/** The word's tag and shape with ever longer endings, from none. */
export function suffixKeys(form: string, tag: string): string[] {
  const head = `s${tag}\t${shapeOf(form)}\t`;
  const letters = [...form.toLowerCase()];
  const keys = [head];
  let suffix = "";
  for (const letter of letters.slice(-MAX_SUFFIX_LENGTH).reverse())
    keys.push(head + (suffix = letter + suffix));
  return keys;
}

/** Text below U+0300 is always in NFC. */
export const composed = (text: string) => (/[\u0300-\uffff]/.test(text) ? text.normalize("NFC") : text);
