import { OptionError, resolveOptions } from "@woodchuck/core";
import { expect, test } from "vitest";
import { taggerFeatureOptions, templatesFor } from "./options";
import { canonical, shapeOf } from "./spelling";
import { parseTemplates, templateName } from "./templates";

const namesOf = (...texts: string[]) => parseTemplates(texts).map(templateName);

test("templates are read with ranges, spaces and commas, and each is kept once", () => {
  expect(namesOf("lower[-1..+1], suffix3", "shape[+1] + shape[ 0 ]\r\nshape+shape[1] lower")).toEqual([
    "lower[-1]",
    "lower[0]",
    "lower[1]",
    "suffix3[0]",
    "shape[0]+shape[1]",
  ]);
});

test.each([
  ["constructor", /names no attribute; they are word, lower, prefixN/],
  ["suffix", /needs a number from 1 to 9/],
  ["lower2", /takes none/],
  ["lower[10]", /offsets from -9 to 9/],
  ["lower[1..-1]", /the lower first/],
  ["lower[-1,1]", /"lower\[-1,1\]" is not written like/],
  ["lower+", /is not written like/],
  ["lower[0..1]+shape", /both a range and a \+/],
  ["grams3+shape", /must stand alone/],
  ["word+lower+shape+tags", /more than 3/],
  ["gazetteer", /needs `gazetteer`/],
  ["cluster2[-1]", /needs `vectors`/],
  ["column2", /needs 2 feature columns, and the data has 1/],
])("the template %s is refused", (templates, message) => {
  const read = () => templatesFor(resolveOptions(taggerFeatureOptions, { templates }), 1);
  expect(read).toThrow(OptionError);
  expect(read).toThrow(message);
});

test("the defaults fit any number of columns", () => {
  for (const columns of [8, 9, 40, 41, 99])
    expect(templatesFor(resolveOptions(taggerFeatureOptions, {}), columns).map(templateName)).toContain(
      `column${columns}[0]`,
    );
});

test.each([
  ["McD-12", "XxX-d"],
  ["Žemė", "Xx"],
  ["हिन्दी", "a"],
  ["食べるラーメン", "Hhk"],
  ["𝐀𝐛٣", "Xxd"],
  ["👍🏽!", "e!"],
])("the shape of %s is %s", (word, shape) => {
  expect(shapeOf(word, 1)).toBe(shape);
});

test("a very long word is read as its ends, in whole characters", () => {
  expect(canonical(`a${"😀".repeat(100)}z`)).toBe(`a${"😀".repeat(62)}z`);
});
