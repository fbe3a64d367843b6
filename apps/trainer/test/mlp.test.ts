import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { failure, woodchuck } from "./woodchuck";

const cwd = mkdtempSync(join(tmpdir(), "woodchuck-mlp-"));
afterAll(() => rmSync(cwd, { recursive: true }));

const rows = Array.from({ length: 120 }, (_, row) =>
  row % 2 ? `tea with n${row},drink` : `bread with n${row},food`,
);
writeFileSync(join(cwd, "menu.csv"), ["text,label", ...rows].join("\n"));
writeFileSync(join(cwd, "words.vec"), "2 3\ntea 1 0 1\nbread 0 1 -1\n");

test("an mlp trains from word vectors, and works in eval, predict and compare", () => {
  const trained = woodchuck(["train", "mlp", "menu.csv", "--vectors", "words.vec", "-o", "menu.wck"], {
    cwd,
  });
  expect(trained.stderr).toContain("2 words start from their vectors");
  expect(woodchuck(["eval", "menu.wck", "menu.csv", "--json"], { cwd }).json().accuracy).toBe(1);
  expect(woodchuck(["predict", "menu.wck", "--explain"], { cwd, input: "some tea\n" }).stdout).toMatch(
    /^drink\t.*tea/,
  );
  const compared = woodchuck(["compare", "menu.csv", "nb", "mlp:epochs=10,units=8"], { cwd });
  expect(compared.stdout).toMatch(/mlp.*100/);
});

test("a missing file of vectors is named", () => {
  expect(failure(["train", "mlp", "menu.csv", "--vectors", "none.vec", "-o", "x.wck"], { cwd })).toMatch(
    /^1 woodchuck: cannot read none\.vec: no such file/,
  );
});

test("the help says that --vectors takes a file", () => {
  const { stdout } = woodchuck(["train", "mlp", "--help"]);
  expect(stdout).toContain("--vectors <file>");
  expect(stdout).not.toContain("undefined");
});
