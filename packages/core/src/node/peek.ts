/** Takes items from a stream until `enough` says so. `all` gives the whole stream again from its start. */
export async function peek<Item>(items: AsyncGenerator<Item>, enough: (head: Item[]) => boolean) {
  const head: Item[] = [];
  let complete = false;
  while (!complete && !enough(head)) {
    const next = await items.next();
    if (next.done) complete = true;
    else head.push(next.value);
  }
  async function* all() {
    try {
      yield* head;
      yield* items;
    } finally {
      await items.return(undefined);
    }
  }
  return { head, complete, all: all() };
}
