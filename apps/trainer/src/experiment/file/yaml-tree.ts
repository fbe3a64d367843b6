import { OptionError, quote } from "@woodchuck/core";
import { editDistance } from "@woodchuck/text";
import { isAlias, isMap, isScalar, isSeq, LineCounter, type ParsedNode, parseDocument } from "yaml";

const MAX_VALUES = 100_000;

export interface Place {
  readonly file: string;
  readonly line: number;
}

export interface Field {
  /** Where its key is. */
  readonly place: Place;
  readonly value: Tree;
}

/** YAML with the line of each part. Scalars stay text, and take their type from the option that they set. */
export type Tree = Place & { readonly size: number } & (
    | { readonly type: "empty" }
    | { readonly type: "text"; readonly text: string }
    | { readonly type: "list"; readonly items: readonly Tree[] }
    | { readonly type: "map"; readonly fields: ReadonlyMap<string, Field> }
  );

export function fail({ file, line }: Place, message: string): never {
  throw new OptionError(`${file}, line ${line}: ${message}`);
}

export function parseTree(file: string, text: string): Tree {
  const lineCounter = new LineCounter();
  const placeAt = (offset: number) => ({ file, line: lineCounter.linePos(offset).line });
  const document = parseDocument(text, {
    lineCounter,
    schema: "failsafe",
    uniqueKeys: false,
    prettyErrors: false,
  });
  const fault = document.errors.at(0) ?? document.warnings.at(0);
  if (fault?.code === "MULTIPLE_DOCS")
    fail(placeAt(fault.pos[0]), "a file holds one experiment, so it cannot go on after ---");
  const oddSpace = text.search(/^ *(\w+:)?\u00a0/m);
  if (oddSpace >= 0) fail(placeAt(oddSpace), "this line has a no-break space where YAML needs a plain one");
  if (fault) fail(placeAt(fault.pos[0]), `this is not valid YAML: ${fault.message.split("\n")[0]}`);

  // An alias shares its anchor's tree, so counting sizes finds a bomb without setting it off.
  const anchors = new Map<string, Tree>();
  const convert = (node: ParsedNode | null, around: Place): Tree => {
    if (!node) return { ...around, size: 1, type: "empty" };
    const place = placeAt(node.range[0]);
    if (isAlias(node))
      return anchors.get(node.source) ?? fail(place, `there is no anchor &${node.source} before this alias`);
    const tree = build(node, place, convert);
    if (tree.size > MAX_VALUES) fail(place, `with its aliases filled in, this has over ${MAX_VALUES} values`);
    if (node.anchor) anchors.set(node.anchor, tree);
    return tree;
  };
  return convert(document.contents, { file, line: 1 });
}

const sizeOf = (trees: readonly Tree[]) => trees.reduce((sum, { size }) => sum + size, 1);

function build(
  node: ParsedNode,
  place: Place,
  convert: (node: ParsedNode | null, around: Place) => Tree,
): Tree {
  if (isSeq(node)) {
    const items = node.items.map((item) => convert(item, place));
    return { ...place, size: sizeOf(items), type: "list", items };
  }
  if (isScalar(node) && !(node.type === "PLAIN" && /^(null|~|)$/i.test(node.source)))
    return { ...place, size: 1, type: "text", text: node.source };
  if (!isMap(node)) return { ...place, size: 1, type: "empty" };

  const fields = new Map<string, Field>();
  const own = new Map<string, Field>();
  for (const pair of node.items) {
    const key = convert(pair.key, place);
    const name = textOf(key, "a key");
    const value = convert(pair.value, key);
    const earlier = own.get(name);
    if (earlier) fail(key, `${quote(name)} is set on line ${earlier.place.line} already`);
    own.set(name, { place: key, value });
    if (name !== "<<") fields.set(name, { place: key, value });
    else
      for (const merged of itemsOf(value))
        for (const [other, field] of fieldsOf(merged, "<<")) if (!fields.has(other)) fields.set(other, field);
  }
  return { ...place, size: sizeOf([...own.values()].map(({ value }) => value)), type: "map", fields };
}

export const describe = (tree: Tree) =>
  tree.type === "text"
    ? quote(tree.text)
    : { empty: "empty", list: "a list", map: "keys with values" }[tree.type];

export function textOf(tree: Tree, what: string): string {
  return tree.type === "text" ? tree.text : fail(tree, `${what} must be one value, not ${describe(tree)}`);
}

/** One value stands for a list of one. */
export const itemsOf = (tree: Tree) => (tree.type === "list" ? tree.items : [tree]);

/** The fields of a map. With `known`, any other key is a mistake. */
export function fieldsOf(
  tree: Tree | undefined,
  what: string,
  known?: readonly string[],
): ReadonlyMap<string, Field> {
  if (!tree || tree.type === "empty") return new Map();
  if (tree.type !== "map")
    fail(tree, `${what} must have lines of the form "key: value", not ${describe(tree)}`);
  for (const [name, { place }] of tree.fields)
    if (known && !known.includes(name))
      fail(place, `${what} has no ${quote(name)}; ${choicesFor(name, known)}`);
  return tree.fields;
}

/** Ends a message about a wrong name with the nearest right one, if any is near, and then all of them. */
export function choicesFor(wrong: string, choices: readonly string[]): string {
  const plain = (name: string) => name.toLowerCase().replace(/[-_ ]/g, "").slice(0, 64);
  const [nearest] = choices
    .map((choice) => ({ choice, distance: editDistance(plain(wrong), plain(choice)) }))
    .filter(({ distance }) => distance <= Math.min(2, wrong.length / 2))
    .sort((a, b) => a.distance - b.distance) as ({ choice: string } | undefined)[];
  return `${nearest ? `did you mean ${nearest.choice}? The` : "the"} choices are ${choices.join(", ")}`;
}
