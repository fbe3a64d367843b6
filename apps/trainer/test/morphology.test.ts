import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { needs, scratchFolder } from "#testing";
import { failure, woodchuck } from "./woodchuck";

const { folder, path, write } = scratchFolder();
const hasFoma = needs("foma", !spawnSync("foma", ["-v"]).error);
const foma = (...lines) =>
  spawnSync("foma", ["-q", "-f", write("script.foma", `${lines.join("\n")}\n`)], { cwd: folder });
const flookup = (args, input) => spawnSync("flookup", args, { cwd: folder, input, encoding: "utf8" }).stdout;
const pairs = (output) =>
  new Set(
    output
      .split("\n")
      .filter(Boolean)
      .map((line) => line.split("\t", 2).join(" ")),
  );

test("morph analyses, rejects and generates", () => {
  expect(woodchuck(["morph"], { input: "foxes\r\ndisgracefully\n\ngracelyful" }).stdout).toBe(
    "foxes\tfox+N+pl\tfox es\ndisgracefully\tdis-grace-ful-ly+Adv\tdis grace ful ly\ngracelyful\t+?\n",
  );
  expect(woodchuck(["morph", "-g", "fox+N+pl", "--json"]).json().words).toEqual(["foxes"]);
});

test("a fault in a grammar gives its file and line", () => {
  const grammar = write("bad.txt", "\ufefflexicon Root\n  cat -> Noun\n");
  expect(failure(["morph", "--grammar", grammar, "cat"])).toBe(
    `1 woodchuck: ${grammar}: line 2: there is no lexicon "Noun"\n`,
  );
});

test.skipIf(!hasFoma)("foma agrees with the exported English transducer, in both directions", () => {
  woodchuck(["morph", "--export", "att", "-o", path("english.att")]);
  foma("read att english.att", "save stack english.bin");
  const words = "foxes\ndisgracefully\ngracelyful\nleaves\nstopped\nchildren's\nunbreakability\nfoxs\n";
  expect(pairs(flookup(["english.bin"], words))).toEqual(
    pairs(woodchuck(["morph"], { input: words }).stdout),
  );
  expect(pairs(flookup(["-i", "english.bin"], "fox+N+pl\n"))).toEqual(new Set(["fox+N+pl foxes"]));
});

test.skipIf(!hasFoma)("a transducer that foma wrote loads, with its wildcards", () => {
  foma(
    'regex [?+ "+pl":s] .o. [[..] -> e || x _ s .#.] .o. [y -> i e || _ s];',
    "write att own.att",
    "save stack own.bin",
  );
  for (const [ours, theirs, input] of [
    [["-g"], ["-i"], "fox+pl\nżółw+pl\nice fly+pl\nfox\n"],
    [[], [], "foxes\nflies\nżółws\nfoxs\n"],
  ]) {
    const { stdout } = woodchuck(["morph", "--att", path("own.att"), ...ours], { input });
    expect(pairs(stdout).size).toBeGreaterThanOrEqual(4);
    expect(pairs(stdout)).toEqual(pairs(flookup([...theirs, "own.bin"], input)));
  }
});
