const ENTITIES: Record<string, string> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
  "'": "&#39;",
};

/** Controls are invisible, and a direction override would turn the page's own text around. */
const UNSHOWN = /[^\P{Cc}\t\n\r]|[\u202a-\u202e\u2066-\u2069]/gu;

const escaped = (text: string) =>
  text
    .replace(UNSHOWN, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`)
    .replace(/[&<>"']/g, (unit) => ENTITIES[unit]);

class Markup {
  constructor(readonly source: string) {}
}

export type Html = Markup;

/** Strings are text. `false`, `null` and `undefined` are nothing. */
export type Content = Html | string | number | false | null | undefined | readonly Content[];

function sourceOf(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (Array.isArray(content)) return content.map(sourceOf).join("");
  return typeof content === "string" || typeof content === "number" ? escaped(String(content)) : "";
}

/** The only way to make markup. Whatever goes into it is escaped, unless it is markup itself. */
export const markup = (parts: TemplateStringsArray, ...contents: Content[]): Html =>
  new Markup(parts.map((part, at) => part + sourceOf(contents[at])).join(""));
