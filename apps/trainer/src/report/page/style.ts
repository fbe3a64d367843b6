import { markup } from "./html";

export const STYLE = markup`
:root { color-scheme: light dark; --paper: #fff; --ink: #1c2128; --faint: #626c78; --rule: #dfe3e8; --panel: #f5f6f8;
  --good: #2f6fc4; --bad: #d9480f }
@media screen and (prefers-color-scheme: dark) {
  :root { --paper: #14171b; --ink: #e4e7eb; --faint: #98a2ae; --rule: #313841; --panel: #1d2228;
    --good: #6ea8f5; --bad: #f5783c }
}
* { box-sizing: border-box; print-color-adjust: exact }
body { margin: 0 auto; padding: 32px 24px 64px; max-width: 1128px; background: var(--paper); color: var(--ink);
  font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere }
h1 { margin: 0; font-size: 28px }
h2 { margin: 44px 0 4px; padding-top: 16px; border-top: 1px solid var(--rule); font-size: 20px; break-after: avoid }
h3 { margin: 20px 0 6px; font-size: 15px; break-after: avoid }
p { margin: 4px 0 12px; max-width: 92ch }
a, summary { color: var(--good); cursor: pointer }
summary { margin: 8px 0 }
nav { display: flex; flex-wrap: wrap; gap: 2px 18px; font-size: 14px }
code { font: 0.92em ui-monospace, monospace }
.faint, small, th, figcaption, dt { color: var(--faint) }
.notice, .warning { max-width: none; padding: 8px 12px; border-left: 3px solid var(--good); background: var(--panel) }
.warning { border-color: var(--bad) }
.tiles { display: grid; grid-template-columns: repeat(auto-fill, minmax(165px, 1fr)); gap: 12px; margin: 12px 0 }
.tiles div { padding: 12px 14px; border-radius: 8px; background: var(--panel) }
.tiles b { display: block; font-size: 26px; line-height: 1.3 }
.tiles small { display: block; font-size: 12px }
.panels { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(440px, 100%), 1fr)); gap: 12px 40px }
.cards { display: grid; grid-template-columns: repeat(auto-fill, minmax(235px, 1fr)); gap: 4px 28px; font-size: 13px }
.cards.long { grid-template-columns: repeat(auto-fill, minmax(min(330px, 100%), 1fr)) }
.cards h3 { margin: 12px 0 4px; font-size: 13px }
.cards li { display: grid; grid-template-columns: 1fr 44px 3.2em; gap: 6px; align-items: baseline; margin-bottom: 3px;
  line-height: 1.25 }
.cards li small { text-align: right; font-size: 12px; white-space: nowrap }
.cards ol { margin: 0; padding: 0 }
.cards div, figure, tr { break-inside: avoid }
figure { margin: 8px 0; min-width: 0 }
figcaption { margin-bottom: 4px; font-size: 13px }
figure svg { display: block; max-width: 100%; height: auto; overflow: visible }
figure text { white-space: pre; unicode-bidi: isolate }
.scroll { overflow-x: auto }
table { width: 100%; border-collapse: collapse; font-size: 14px }
th, td { padding: 5px 16px 5px 0; border-bottom: 1px solid var(--rule); text-align: left; vertical-align: top }
th { font-size: 13px; font-weight: 500; white-space: nowrap }
td { min-width: 5em; overflow-wrap: break-word }
td.wide { width: 45%; min-width: 18em; overflow-wrap: anywhere }
td.full { width: 85%; overflow-wrap: anywhere }
.number { min-width: 0; text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums }
.bar { width: 100%; height: 8px; background: var(--rule); fill: var(--good); border-radius: 2px }
td .bar { width: 90px; margin-right: 8px }
.share { display: inline-block; width: 4em }
dl { display: grid; grid-template-columns: minmax(8em, max-content) 1fr; gap: 2px 20px; margin: 0; font-size: 14px }
dd { margin: 0 }
.pair { display: grid; grid-template-columns: 5em 1fr; gap: 2px 8px; align-items: baseline; line-height: 1.7 }
mark { padding: 1px 3px; border-radius: 3px; color: inherit; background: color-mix(in srgb, var(--good) 20%, transparent);
  box-decoration-break: clone }
mark.wrong { background: color-mix(in srgb, var(--bad) 22%, transparent); border-bottom: 2px solid var(--bad) }
mark small { margin-inline-start: 4px; color: inherit; font-size: 10px; font-weight: 700; unicode-bidi: isolate }
.tokens { white-space: pre-wrap; line-height: 1.8 }
.tokens span { padding: 2px 0; background: color-mix(in srgb, var(--good) 24%, transparent) }
.tokens span:nth-child(even) { background: color-mix(in srgb, #e0a800 28%, transparent) }
.tokens span.split { border-bottom: 2px solid var(--bad) }
.heat1 { background: color-mix(in srgb, var(--bad) 10%, transparent) }
.heat2 { background: color-mix(in srgb, var(--bad) 26%, transparent) }
.heat3 { background: color-mix(in srgb, var(--bad) 48%, transparent) }
@media print { nav { display: none } body { padding: 0 } details::details-content { content-visibility: visible } }
`;
