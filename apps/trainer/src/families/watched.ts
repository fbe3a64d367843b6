/** The same items. `watch` sees each one after its reader has, and so after it was checked. */
export function watched<Item>(items: AsyncIterable<Item>, watch?: (item: Item) => void): AsyncIterable<Item> {
  async function* passed() {
    for await (const item of items) {
      yield item;
      watch?.(item);
    }
  }
  return watch ? passed() : items;
}
