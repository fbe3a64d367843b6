import { type Attribute, FIRST_COLUMN, type Template, WORDS } from "./templates";

/** A term, with its attribute as a place among those of its source. */
export interface PlacedTerm {
  readonly source: number;
  readonly offset: number;
  readonly place: number;
}

export interface PlacedTemplate {
  readonly id: number;
  readonly terms: readonly PlacedTerm[];
  readonly many: boolean;
}

/** The templates that read only the token at one offset, and only one source. Their features depend on its type alone. */
export interface BundleSlot {
  readonly source: number;
  readonly offset: number;
  readonly templates: PlacedTemplate[];
}

/** Templates sorted by how they are worked out. */
export interface FeaturePlan {
  /** For each source, the attributes that any template reads. */
  readonly attributes: readonly (readonly Attribute[])[];
  readonly slots: readonly BundleSlot[];
  /** The templates that join several tokens or sources, and so are looked up for every token. */
  readonly joins: readonly PlacedTemplate[];
}

export function planTemplates(templates: readonly Template[]): FeaturePlan {
  const sourceCount = Math.max(FIRST_COLUMN, ...templates.flat().map(({ source }) => source + 1));
  const attributes = Array.from({ length: sourceCount }, (): Attribute[] => []);
  const slots: BundleSlot[] = [];
  const joins: PlacedTemplate[] = [];
  templates.forEach((template, id) => {
    const terms = template.map((term) => {
      const known = attributes[term.source];
      const found = known.findIndex(({ name }) => name === term.name);
      return { source: term.source, offset: term.offset, place: found >= 0 ? found : known.push(term) - 1 };
    });
    const placed = { id, terms, many: template.some(({ many }) => many) };
    const { source, offset } = terms.at(0) ?? { source: WORDS, offset: 0 };
    const isHere = (other: Omit<PlacedTerm, "place">) => other.source === source && other.offset === offset;
    if (!terms.every(isHere)) joins.push(placed);
    else
      (slots.find(isHere) ?? slots[slots.push({ source, offset, templates: [] }) - 1]).templates.push(placed);
  });
  return { attributes, slots, joins };
}
