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
    for (const { kind, size } of table.attributes) {
      switch (kind) {
        case "word":
          cells.push(this.idOf(word));
          break;
        case "lower":
          cells.push(length > 0 ? letters.piece(strings, 0, length, grow) : NONE);
          break;
        case "prefix":
          cells.push(letters.piece(strings, 0, size, grow));
          break;
        case "suffix":
          cells.push(letters.piece(strings, length - size, length, grow));
          break;
        case "grams": {
          // Those at the two ends are affixes.
          const list = table.openList();
          for (let at = 1; at + size < length; at++)
            table.addToList(list, letters.piece(strings, at, at + size, grow));
          break;
        }
        case "shape":
        case "longshape":
          cells.push(this.idOf(shapeOf(word, kind === "shape" ? 1 : LONGEST_RUN)));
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
            table.addToList(list, clusters.clusterOf(row, tree, size));
          break;
        }
        default:
          cells.push(NONE);
      }
    }
    return table.endType();
  }

  /** Adds the type of a word, of a word's gazetteer marks, or of a value in a column. */
  add(source: number, table: TypeTable, text: string): number {
    if (source === WORDS) return this.addWord(table, text);
    if (table.width === 0) return table.endType();
    if (source === GAZETTEER) {
      const list = table.openList();
      for (let at = 0; at < text.length; at++) table.addToList(list, text.charCodeAt(at));
    } else table.cells.push(this.idOf(canonical(text)));
    return table.endType();
  }

  private idOf(text: string): number {
    if (text === "") return NONE;
    return this.grow ? this.resources.strings.add(text) : this.resources.strings.idOf(text);
  }
}
