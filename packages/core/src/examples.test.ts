import { expect, test } from "vitest";
import { checkedExample } from "./examples";

test("a field that is a lone number is named", () => {
  expect(() => checkedExample({ text: { a: "x", n: 3 }, label: "y" }, 0)).toThrow(
    'example 1 has a field "n" that must be a string or a list of numbers; write [3]',
  );
});
