import fc from "fast-check";
import { expect, it } from "vitest";
import { ExternalSorter } from "./external-sort";
import { memoryShelf } from "./shelf";

it("sorts as comparison does, whatever spills, and closes what it opened", () => {
  const key = fc.oneof(fc.nat(3), fc.nat(5000), fc.nat(2 ** 31 - 1));
  const records = fc.array(fc.tuple(key, key), { maxLength: 5000, size: "max" });
  fc.assert(
    fc.property(records, fc.constantFrom(1, 7, 100, 2049, 5000), (keys, capacity) => {
      let open = 0;
      const sorter = new ExternalSorter({ width: 3, keyWidth: 2 }, capacity, () => {
        open++;
        return { ...memoryShelf, close: () => void open-- };
      });
      const withValue = keys.map(([first, second]) => [first, second, ~(first ^ second)]);
      for (const record of withValue) sorter.records.set(record, sorter.add());
      expect(open).toBe(Number(keys.length > capacity));
      const sorted = Array.from(sorter.drain(), (block) => block.join()).join();
      expect(sorted).toBe(withValue.sort((a, b) => a[0] - b[0] || a[1] - b[1]).join());
      expect(open).toBe(0);
    }),
    { numRuns: 30 },
  );
});
