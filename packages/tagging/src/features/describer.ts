import type { Resources } from "./feature-set";
import { canonical, Letters, shapeOf } from "./spelling";
import { GAZETTEER, WORDS } from "./templates";
import { NONE, type TypeTable } from "./type-table";

import { TREES } from "./word-clusters";

const LONGEST_COUNTED = 12;
const LONGEST_RUN = 4;

/** Works out the attributes of a new type of token. With `grow`, text that is new gets an id. */
export class Describer {
  private readonly letters = new Letters();
  /** A few shapes cover most words. Only those that have an id are held, so the model bounds their number. */
  private readonly shapeIds = new Map<string, number>();

  constructor(
    private readonly resources: Resources,
    private readonly grow: boolean,
  ) {}

  /** Adds a word's type. Training gives the class of its possible tags, which else comes from the lexicon. */
  addWord(table: TypeTable, written: string, tags?: number): number {
    const { letters, resources, grow } = this;
    const { strings, clusters } = resources;
    const { cells } = table;
    const word = canonical(written);
    const lower = word.toLowerCase();
    letters.read(lower);
    const { length } = letters;
    const row = clusters?.rowOf(word, lower) ?? NONE;
    const { attributes } = table;
    for (let place = 0; place < attributes.length; place++) {
      const { kind, size } = attributes[place];
      switch (kind) {
        case "word":
          if (word === lower) letters.askFor(0, length, cells);
          else cells.push(this.idOf(word));
          break;
        case "lower":
          letters.askFor(0, length, cells);
          break;
        case "prefix":
          letters.askFor(0, size, cells);
          break;
        case "suffix":
          letters.askFor(length - size, length, cells);
          break;
        case "grams": {
          // Those at the two ends are affixes.
          const list = table.openList();
          for (let at = 1; at + size < length; at++) letters.askFor(at, at + size, table.lists);
          table.closeList(list);
          break;
        }
        case "shape":
        case "longshape":
          cells.push(this.shapeId(shapeOf(word, kind === "shape" ? 1 : LONGEST_RUN)));
          break;
        case "length":
          cells.push(Math.min(length, LONGEST_COUNTED) || NONE);
          break;
        case "tags":
          cells.push(tags ?? resources.tags?.classOf(lower) ?? NONE);
          break;

        case "cluster":
          cells.push(clusters?.clusterOf(row, 0, size) ?? NONE);
          break;
        case "clusters": {
          const list = table.openList();
          for (let tree = 0; clusters && tree < (row === NONE ? 1 : TREES); tree++)
            table.lists.push(clusters.clusterOf(row, tree, size));
          table.closeList(list);
          break;
        }
        default:
          cells.push(NONE);
      }
    }
    letters.lookUp(strings, grow);
    return table.endType();
  }

  /** Adds the type of a word, of a word's gazetteer marks, or of a value in a column. */
  add(source: number, table: TypeTable, text: string): number {
    if (source === WORDS) return this.addWord(table, text);
    if (table.width === 0) return table.endType();
    if (source === GAZETTEER) {
      const list = table.openList();
      for (let at = 0; at < text.length; at++) table.lists.push(text.charCodeAt(at));
      table.closeList(list);
    } else table.cells.push(this.idOf(canonical(text)));
    return table.endType();
  }

  private shapeId(shape: string): number {
    let id = this.shapeIds.get(shape);
    if (id === undefined && (id = this.idOf(shape)) !== NONE) this.shapeIds.set(shape, id);
    return id;
  }

  private idOf(text: string): number {
    if (text === "") return NONE;
    return this.grow ? this.resources.strings.add(text) : this.resources.strings.idOf(text);
  }
}
