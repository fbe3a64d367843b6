/** Turns a form into its lemma: sets its case, then replaces its start and its end. */
export interface EditRule {
  readonly casing: Casing;
  readonly oldStart: string;
  readonly newStart: string;
  readonly oldEnd: string;
  readonly newEnd: string;
}

const CASINGS = {
  keep: (form: string) => form,
  lower: (form: string) => form.toLowerCase(),
  title: (form: string) => form.toLowerCase().replace(/^./su, (first) => first.toUpperCase()),
  upper: (form: string) => form.toUpperCase(),
};

type Casing = keyof typeof CASINGS;

export const isCasing = (name: string): name is Casing => Object.hasOwn(CASINGS, name);

/** The rule that keeps the longest stretch of the form. A tie goes to the earlier casing and stretch. */
export function ruleBetween(form: string, lemma: string): EditRule {
  let best: EditRule = {
    casing: "lower",
    oldStart: "",
    newStart: "",
    oldEnd: form.toLowerCase(),
    newEnd: lemma,
  };
  let longest = 0;
  const target = [...lemma];
  const tried = new Set<string>();
  for (const casing of Object.keys(CASINGS) as Casing[]) {
    const cased = CASINGS[casing](form);
    if (cased === lemma) return { casing, oldStart: "", newStart: "", oldEnd: "", newEnd: "" };
    if (tried.has(cased)) continue;
    tried.add(cased);
    const source = [...cased];
    for (let from = 0; from + longest < source.length; from++) {
      for (let to = 0; to + longest < target.length; to++) {
        let length = 0;
        while (from + length < source.length && source[from + length] === target[to + length]) length++;
        if (length <= longest) continue;
        longest = length;
        best = {
          casing,
          oldStart: source.slice(0, from).join(""),
          newStart: target.slice(0, to).join(""),
          oldEnd: source.slice(from + length).join(""),
          newEnd: target.slice(to + length).join(""),
        };
      }
    }
  }
  return best;
}

/** The lemma, if the form has the start and the end that the rule replaces. */
export function applyRule({ casing, oldStart, newStart, oldEnd, newEnd }: EditRule, form: string) {
  const cased = CASINGS[casing](form);
  const end = cased.length - oldEnd.length;
  if (end < oldStart.length || !cased.startsWith(oldStart) || !cased.endsWith(oldEnd)) return undefined;
  return newStart + cased.slice(oldStart.length, end) + newEnd;
}
