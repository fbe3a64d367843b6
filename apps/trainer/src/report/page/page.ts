import { createHash } from "node:crypto";
import { version } from "../../../package.json";
import { type Content, markup } from "./html";
import { STYLE } from "./style";

export interface Section {
  readonly title: string;
  readonly body: Content;
}

/** A section that does not fit the model is `false` or `undefined`. */
export type Sections = readonly (Section | false | undefined)[];

export interface Page {
  readonly title: string;
  readonly summary: Content;
  readonly sections: Sections;
}

/** How every report starts, and so how one is told from other files. */
export const SIGNATURE = '<!doctype html>\n<meta name="generator" content="Woodchuck ';

/** The page may load nothing and run nothing, so even a fault in escaping could not send its data anywhere. */
function policy(): string {
  const hash = createHash("sha256").update(STYLE.source).digest("base64");
  return `default-src 'none'; style-src 'sha256-${hash}'; img-src data:; base-uri 'none'; form-action 'none'`;
}

export function pageSource({ title, summary, sections }: Page): string {
  const shown = sections.filter((section) => !!section);
  return `${SIGNATURE}${version}">\n${
    markup`<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy()}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${title} · Woodchuck</title>
<style>${STYLE}</style>
<header>
<h1><bdi>${title}</bdi></h1>
<p class="faint">${summary}</p>
<p class="notice">This page quotes your data: its texts, words and labels. Share it only with people who may see them.</p>
<nav>${shown.map(({ title }, at) => markup`<a href="#s${at}">${title}</a>`)}</nav>
</header>
<main>${shown.map(({ title, body }, at) => markup`\n<section id="s${at}"><h2>${title}</h2>${body}</section>`)}
</main>
</html>`.source
  }\n`;
}
