import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import GithubSlugger from "github-slugger";
import { Parser, TextRenderer } from "marked";
import { expect, test } from "vitest";
import { pages, ROOT, tokensOf } from "./pages";

function anchorsOf(page) {
  const slugger = new GithubSlugger();
  const plain = ({ tokens }) => new Parser().parseInline(tokens, new TextRenderer());
  return tokensOf(page, "heading").map((heading) => slugger.slug(plain(heading)));
}

function resolves(page, link) {
  const [path, anchor] = link.split("#").map(decodeURIComponent);
  const target = path ? posix.join(posix.dirname(page), path) : page;
  return existsSync(join(ROOT, target)) && (!anchor || anchorsOf(target).includes(anchor));
}

test("every relative link of the manual leads to a file, and every anchor to a heading", () => {
  const links = pages
    .flatMap((page) => tokensOf(page, "link", "image").map(({ href }) => [page, href]))
    .filter(([, link]) => !URL.canParse(link));
  expect(links.length).toBeGreaterThan(pages.length);
  expect(links.filter(([page, link]) => !resolves(page, link))).toEqual([]);
});
