import { expect, test } from "vitest";
import { scratchFolder } from "#testing";
import { failure, woodchuck } from "./woodchuck";

const { path, write } = scratchFolder();
const text = ["in", "near", "from", "to", "past"]
  .flatMap((word, at) => [
    `v${at} ${word} New York, again`,
    `w${at} ${word} Los Angeles, again`,
    `ice cream; x${at} y${at}`,
  ])
  .join("\n");

test("glove learns phrases from standard input, and queries and documents join them", () => {
  const model = path("cities.wck");
  const trained = woodchuck(["train", "glove", "-", "-o", model, "--phrases", "--json"], { input: text });
  expect(trained.json()).toMatchObject({ kind: "glove", dim: 100, backend: "wasm" });
  const similar = woodchuck(["similar", model, "New York", "--top", "50"]).stdout;
  expect(similar).toContain("los_angeles");
  expect(similar).toBe(woodchuck(["similar", model, "new_york", "--top", "50"]).stdout);
  expect(woodchuck(["phrases", model]).stdout).toContain("new_york\t5\t1.000\n");
  const [spaced, joined] = woodchuck(["predict", model], { input: "New York\nnew_york\n" }).stdout.split(
    "\n",
  );
  expect(spaced).toMatch(/[1-9]/);
  expect(spaced).toBe(joined);
});

test("a list that phrases prints can be edited and given back", () => {
  const listed = woodchuck(["phrases"], { input: text }).stdout;
  const list = write(
    "phrases.tsv",
    `\ufeff${listed.replace(/^(ice|new).*/gm, "")}near New York\n`.replaceAll("\n", "\r\n"),
  );
  const model = path("listed.wck");
  woodchuck(["train", "ppmi", write("text.txt", text), "-o", model, "--phrase-list", list]);
  expect(woodchuck(["phrases", model]).stdout).toBe("los_angeles\t5\tgiven\nnear_new_york\t1\tgiven\n");
});

test("glove says that it has no GPU kernel", () => {
  expect(
    failure(["train", "glove", "-", "-o", path("no.wck"), "--backend", "webgpu"], { input: text }),
  ).toMatch(/^1 woodchuck: glove has no WebGPU kernel; leave --backend out/);
});
