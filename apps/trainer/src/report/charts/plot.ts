import * as Plot from "@observablehq/plot";
import { parseHTML } from "linkedom/worker";
import stringWidth from "string-width";
import { type Content, type Html, markup } from "../page/html";

/** The page's own colours, so that charts follow it into dark mode. */
export const [GOOD, BAD, FAINT] = ["var(--good)", "var(--bad)", "var(--faint)"];

export const PAGE_WIDTH = 1080;

export const PERCENT_AXIS = { domain: [0, 1], tickFormat: ".0%", grid: true };

/** Exact in a monospaced font, and generous in others. */
export const textWidth = (text: string, fontSize: number) => 0.61 * fontSize * stringWidth(text);

/** Draws a chart ahead of time, so that the page needs no script. */
export function chart(caption: Content, options: Plot.PlotOptions): Html {
  const { document } = parseHTML("<html></html>") as unknown as { document: Document };
  const size = { width: 520, height: 300, marginTop: 24, marginBottom: 42, marginLeft: 52 };
  const svg = Plot.plot({ document, ...size, ...options });
  svg.setAttribute("font-size", "12");
  return markup`<figure><figcaption>${caption}</figcaption>${copied(svg)}</figure>`;
}

/** Goes through `markup`, which then escapes a chart's text like any other. The page has its own style sheet. */
function copied(node: Node): Content {
  if (node.nodeType === node.TEXT_NODE) return node.textContent;
  const { localName, attributes, childNodes } = node as Element;
  if (localName === "style") return undefined;
  const shortened = (name: string, value: string) =>
    name === "aria-label" ? value : value.replace(/(?<=\.\d{3})\d+/g, "");
  const settings = Array.from(attributes, ({ name, value }) => markup` ${name}="${shortened(name, value)}"`);
  return markup`<${localName}${settings}>${Array.from(childNodes, copied)}</${localName}>`;
}
