import { OptionError, quote } from "@woodchuck/core";

/** Where a token's attributes come from. Column `n`, counted from 0, is `FIRST_COLUMN + n`. */
export const WORDS = 0;
export const GAZETTEER = 1;
export const FIRST_COLUMN = 2;

export const MAX_TERMS = 3;
export const MAX_TEMPLATES = 255;
export const MAX_OFFSET = 9;

/** `sizes` is the highest number that may follow the name. One with `many` values cannot be joined. */
const KINDS = {
  word: {},
  lower: {},
  prefix: { sizes: 9 },
  suffix: { sizes: 9 },
  grams: { sizes: 9, many: true },
  shape: {},
  longshape: {},
  length: { numbered: true },
  tags: { numbered: true },

  cluster: { sizes: 4, numbered: true },
  clusters: { sizes: 4, many: true, numbered: true },
  gazetteer: { many: true, numbered: true },
  column: { sizes: 99 },
} satisfies Record<string, KindRules>;

interface KindRules {
  readonly sizes?: number;
  readonly many?: boolean;
  /** Whether its values are numbers of its own, and not ids of text. */
  readonly numbered?: boolean;
}

export type AttributeKind = keyof typeof KINDS;

/** A fact about one token, such as its last three letters. */
export interface Attribute {
  readonly name: string;
  readonly kind: AttributeKind;
  readonly size: number;
  readonly many: boolean;
  readonly isText: boolean;
  readonly source: number;
}

/** An attribute of the token at some distance from the one being tagged. */
export interface Term extends Attribute {
  readonly offset: number;
}

/** A feature is a template with a value for each term. The template with no terms is the bias. */
export type Template = readonly Term[];

export const termName = ({ name, offset }: Term) => `${name}[${offset}]`;
export const templateName = (template: Template) => template.map(termName).join("+") || "bias";

/** Reads templates such as `suffix3`, `lower[-2..2]` and `shape[-1]+shape[0]`, parted by commas or spaces. */
export function parseTemplates(texts: readonly string[]): Template[] {
  const templates = new Map<string, Template>();
  const written = texts
    .join(" ")
    .replace(/\[[^\]]*\]|\s*\+\s*/g, (part) => part.replace(/\s/g, ""))
    .split(/(?:\s|,(?![^[]*\]))+/);
  for (const text of written) {
    if (text === "") continue;
    for (const template of parseTemplate(text)) templates.set(templateName(template), template);
  }
  if (templates.size > MAX_TEMPLATES)
    throw new OptionError(`there are ${templates.size} templates, and the limit is ${MAX_TEMPLATES}`);
  return [...templates.values()];
}

function parseTemplate(text: string): Template[] {
  if (text === "bias") return [[]];
  const refuse = (reason: string) => new OptionError(`in \`templates\`, ${quote(text)} ${reason}`);
  const parts = text.split(/\+(?![^[]*\])/);
  if (parts.length > MAX_TERMS) throw refuse(`joins more than ${MAX_TERMS} attributes`);
  const choices = parts.map((part) => parseTerm(part, refuse));
  if (choices.length === 1) return choices[0].map((term) => [term]);
  if (choices.some((terms) => terms.length > 1))
    throw refuse("has both a range and a +; write out each offset");
  const terms = choices.flat();
  const several = terms.find((term) => term.many);
  if (several) throw refuse(`joins ${several.name}, which has several values and must stand alone`);
  return [terms.sort((a, b) => a.offset - b.offset || (a.name < b.name ? -1 : 1))];
}

/** The term at each offset of its range. */
function parseTerm(text: string, refuse: (reason: string) => Error): Term[] {
  const match = /^([a-z]+)(\d*)(?:\[([-+]?\d+)(?:\.\.([-+]?\d+))?\])?$/.exec(text);
  if (!match) throw refuse("is not written like suffix3, lower[-2..2] or shape[-1]+shape[0]");
  const [, word, digits, from = "0", to = from] = match as (string | undefined)[] as [
    string,
    string,
    string,
    string?,
    string?,
  ];
  if (!Object.hasOwn(KINDS, word)) {
    const names = Object.entries<KindRules>(KINDS).map(([name, { sizes }]) => (sizes ? `${name}N` : name));
    throw refuse(`names no attribute; they are ${names.join(", ")}`);
  }
  const kind = word as AttributeKind;
  const { sizes, many = false, numbered }: KindRules = KINDS[kind];
  const size = Number(digits);
  if (!sizes && digits) throw refuse(`has a number after ${kind}, which takes none`);
  if (sizes && (size < 1 || size > sizes)) throw refuse(`needs a number from 1 to ${sizes} after ${kind}`);
  const [first, last] = [Number(from), Number(to)];
  if (first > last || first < -MAX_OFFSET || last > MAX_OFFSET)
    throw refuse(`needs offsets from -${MAX_OFFSET} to ${MAX_OFFSET}, the lower first`);
  const source = kind === "column" ? FIRST_COLUMN + size - 1 : kind === "gazetteer" ? GAZETTEER : WORDS;
  const name = sizes ? `${kind}${size}` : kind;
  return Array.from({ length: last - first + 1 }, (_, at) => ({
    name,
    kind,
    size,
    many,
    isText: !numbered,
    source,
    offset: first + at,
  }));
}
