import { expect, test } from "vitest";
import { OptionError } from "./errors";
import { option, pickOptions, resolveOptions } from "./options";

const schema = {
  size: option.integer(3, "", { min: 1, max: 9 }),
  rate: option.number(undefined, ""),
  mode: option.choice("a", ["a", "b"], ""),
  loud: option.flag(false, ""),
};

test("defaults fill what is absent or undefined", () => {
  expect(resolveOptions(schema, { mode: "b", size: undefined })).toEqual({ size: 3, mode: "b", loud: false });
});

test.each([
  [{ size: 1.5 }, "`size` must be a whole number from 1 to 9, not 1.5"],
  [{ size: "3" }, '`size` must be a whole number from 1 to 9, not "3"'],
  [{ rate: NaN }, "`rate` must be a number"],
  [{ mode: "c" }, "`mode` must be one of a, b"],
  [{ constructor: 1 }, 'there is no option "constructor"'],
])("%o is refused", (given, message) => {
  expect(() => resolveOptions(schema, given)).toThrow(OptionError);
  expect(() => resolveOptions(schema, given)).toThrow(message);
});

test("picking ignores what belongs to another schema", () => {
  expect(pickOptions(schema, { size: 2, other: true })).toEqual({ size: 2, mode: "a", loud: false });
});
