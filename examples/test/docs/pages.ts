import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { marked } from "marked";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));

const within = (folder) => readdirSync(join(ROOT, folder)).map((name) => `${folder}/${name}`);

/** The manual's pages, as paths from the repository's root. */
export const pages = [
  "README.md",
  ...["examples", ...within("packages"), ...within("apps")].map((folder) => `${folder}/README.md`),
  ...within("docs"),
].filter((page) => page.endsWith(".md") && existsSync(join(ROOT, page)));

/** A page's Markdown tokens of the given types, however deeply they are nested. */
export function tokensOf(page, ...types) {
  const found = [];
  marked.walkTokens(marked.lexer(readFileSync(join(ROOT, page), "utf8")), (token) => {
    if (types.includes(token.type)) found.push(token);
  });
  return found;
}

/** A page's code blocks. One that opens with "```text file=rules.txt" is that file's content. */
export const blocksOf = (page) =>
  tokensOf(page, "code").map(({ lang = "", text }) => ({
    language: lang.split(" ")[0],
    file: lang.match(/ file=(\S+)/)?.[1],
    code: text,
  }));
