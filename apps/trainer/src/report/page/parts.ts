import type { Evidence } from "@woodchuck/core";
import { grouped, percent } from "../../terminal/output";
import { type Content, type Html, markup } from "./html";
import { named } from "./text";

export const explained = (text: Content) => markup`<p class="faint">${text}</p>`;

export const warning = (text: Content) => markup`<p class="warning">${text}</p>`;

export const code = (text: string) => markup`<code>${text}</code>`;

export const subheading = (text: Content) => markup`<h3>${text}</h3>`;

/** Side by side where there is room. */
export const panels = (...items: Content[]) => markup`<div class="panels">${items}</div>`;

export const folded = (summary: Content, body: Content) =>
  markup`<details><summary>${summary}</summary>${body}</details>`;

export type Tile = readonly [name: string, value: string, detail?: Content];

export function tiles(...items: (Tile | false | undefined)[]): Html {
  const tile = ([name, value, detail]: Tile) =>
    markup`<div>${name}<b>${value}</b><small>${detail}</small></div>`;
  return markup`<div class="tiles">${items.map((item) => item && tile(item))}</div>`;
}

const bar = (share: number) =>
  markup`<svg class="bar" aria-hidden="true"><rect height="8" width="${percent(Math.max(0, share))}"/></svg>`;

export const shareBar = (share: number) => markup`${bar(share)}<span class="share">${percent(share)}</span>`;

export type Column<Row> = readonly [
  heading: string,
  cell: (row: Row) => Content,
  style?: "number" | "wide" | "full",
];

const MOST_ITEMS = 1000;

/** Shows the first `open` items, and the rest on a click. A few over are not worth the click. */
function foldedAfter<Item>(
  items: readonly Item[],
  open: number,
  draw: (items: readonly Item[]) => Html,
): Content {
  if (items.length <= 1.25 * open) return draw(items);
  const rest = items.slice(open, MOST_ITEMS);
  const all = items.length > MOST_ITEMS && `, of ${grouped(items.length)} in all`;
  return [draw(items.slice(0, open)), folded([`${grouped(rest.length)} more`, all], draw(rest))];
}

export function table<Row>(
  rows: readonly Row[],
  columns: readonly (Column<Row> | false)[],
  open = 16,
): Content {
  const shown = columns.filter((column) => !!column);
  const head = shown.map(([heading, , style]) => markup`<th class="${style}">${heading}</th>`);
  const line = (row: Row) =>
    markup`<tr>${shown.map(([, cell, style]) => markup`<td class="${style}">${cell(row)}</td>`)}</tr>\n`;
  return foldedAfter(
    rows,
    open,
    (some) => markup`<div class="scroll"><table><tr>${head}</tr>${some.map(line)}</table></div>`,
  );
}

export interface Ranking {
  readonly name: string;
  readonly entries: readonly Evidence[];
}

/** A short list with bars for each name. A bar is full at `most`, or else at the list's first weight. */
export function rankings(lists: readonly Ranking[], most?: number): Content {
  const card = ({ name, entries }: Ranking) => {
    const items = entries.map(
      ({ feature, weight }) =>
        markup`<li><span>${named(feature)}</span>${bar(weight / (most ?? entries[0].weight))}<small>${weight.toFixed(2)}</small></li>`,
    );
    return markup`<div><h3>${named(name)}</h3><ol>${items}</ol></div>\n`;
  };
  const isLong = lists.some(({ entries }) => entries.some(({ feature }) => feature.length > 30));
  return foldedAfter(
    lists,
    12,
    (some) => markup`<div class="cards ${isLong && "long"}">${some.map(card)}</div>`,
  );
}
