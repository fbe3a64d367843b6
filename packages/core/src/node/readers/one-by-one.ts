/** The items of a stream of batches. An async generator would do the same, at twice the cost for each item. */
export function oneByOne<Item>(batches: AsyncGenerator<readonly Item[]>): AsyncIterableIterator<Item> {
  let batch: readonly Item[] = [];
  let position = 0;
  let ended = false;
  let refill: Promise<void> | undefined;
  return {
    async next() {
      while (position === batch.length) {
        if (ended) return { done: true, value: undefined };
        // Callers that ask at the same time wait for the same batch.
        await (refill ??= batches.next().then((next) => {
          [batch, position, ended, refill] = [next.done ? [] : next.value, 0, next.done === true, undefined];
        }));
      }
      return { done: false, value: batch[position++] };
    },
    async return() {
      [batch, position, ended] = [[], 0, true];
      await batches.return(undefined);
      return { done: true, value: undefined };
    },
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}
