import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { expect, it } from "vitest";
import { scratchFolder } from "#testing";
import { writeOutput } from "./output";

const failing = scratchFolder();
const linked = scratchFolder();

it("keeps the earlier file, and no draft, when a stream fails", async () => {
  const { folder, write } = failing;
  const path = write("out.txt", "earlier");
  function* broken() {
    yield Buffer.from("half");
    throw new Error("broke");
  }
  await expect(writeOutput(path, broken())).rejects.toThrow("broke");
  expect(readFileSync(path, "utf8")).toBe("earlier");
  expect(readdirSync(folder)).toEqual(["out.txt"]);
});

it("writes a stream through a link, and keeps the file's mode", async () => {
  const target = linked.write("target.txt", "earlier");
  chmodSync(target, 0o640);
  symlinkSync(target, linked.path("link.txt"));
  await writeOutput(linked.path("link.txt"), [Buffer.from("one "), Buffer.from("two")]);
  expect(readFileSync(target, "utf8")).toBe("one two");
  expect(statSync(target).mode & 0o777).toBe(0o640);
  expect(lstatSync(linked.path("link.txt")).isSymbolicLink()).toBe(true);
});
