import { forEachArc, type Fst } from "./fst";

const RESERVED_LABELS = ["ε", "@", "?"];

/** Graphviz reads backslash escapes and HTML entities in a label. */
const escaped = (text: string) =>
  text
    .replace(/\p{Cc}/gu, (control) => `U+${control.charCodeAt(0).toString(16).padStart(4, "0")}`)
    .replace(/["\\]/g, "\\$&")
    .replaceAll("&", "&amp;");

/** Draws a transducer in Graphviz's DOT language. Arcs between the same two states share an edge. */
export function exportDot(fst: Fst): string {
  const names = fst.symbols.map((name, id) => RESERVED_LABELS[id] ?? escaped(name.replaceAll(" ", "␣")));
  const edges = new Map<string, string[]>();
  forEachArc(fst, (source, input, output, target) => {
    const edge = `${source} -> ${target}`;
    const labels = edges.get(edge) ?? [];
    labels.push(input === output ? names[input] : `${names[input]}:${names[output]}`);
    edges.set(edge, labels);
  });
  const lines = [
    "rankdir=LR",
    "node [shape=circle]",
    "start [shape=point]",
    ...[...fst.isFinal].flatMap((final, state) => (final ? [`${state} [shape=doublecircle]`] : [])),
    "start -> 0",
    ...[...edges].map(([edge, labels]) => `${edge} [label="${labels.join(", ")}"]`),
  ];
  return `digraph {\n${lines.map((line) => `  ${line};\n`).join("")}}\n`;
}
