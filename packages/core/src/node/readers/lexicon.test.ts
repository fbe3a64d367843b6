import { scratchFolder } from "#testing";
import { expect, test } from "vitest";
import { readLexicon } from "./lexicon";

const { write } = scratchFolder();

test.each([
  ["a.csv", 'new york,city\n"paris, texas",city\nred,colour'],
  [
    "b.csv",
    "\ufeffPlaces;;\r\nID;Category;Term\r\n1;city;new york\r\n;;\r\n2;City ;paris, texas\r\n3;colour;red\r\n",
  ],
  ["c.txt", "# places\nnew york\tcity\n\nparis, texas\tcity\nred\tcolour\n"],
  ["d.json", '{"city": ["new york", "paris, texas"], "colour": ["red"]}'],
])("%s gives phrases by category", async (name, content) => {
  expect(await readLexicon(write(name, content))).toEqual({
    city: ["new york", "paris, texas"],
    colour: ["red"],
  });
});

test("a plain list is a category named after its file", async () => {
  const paths = [
    write("__proto__.txt", ";; notes\r\n#fail\r\n paris, texas \r\n"),
    write("good.csv", "Word\nfine\n"),
  ];
  expect(Object.entries(await readLexicon(paths))).toEqual([
    ["__proto__", ["#fail", "paris, texas"]],
    ["good", ["fine"]],
  ]);
});

test.each([
  ["e.tsv", "red\tcolour\nblue\n", /e\.tsv, line 2: expected an entry and its category/],
  ["f.tsv", "red\tanger\t0\n", /line 1: .* head those two/],
  ["g.txt", "\n\n", /has no entries/],
  ["h.json", '{"a": 1}', /"a" must be a list of strings/],
])("%s is refused", async (name, content, message) => {
  await expect(readLexicon(write(name, content))).rejects.toThrow(message);
});
