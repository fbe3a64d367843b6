/** The value of a key that an earlier stage has put in the map. */
export function lookUp<Key, Item>(map: ReadonlyMap<Key, Item>, key: Key): Item {
  const item = map.get(key);
  if (item === undefined) throw new Error("a part of the experiment is missing from its plan");
  return item;
}
