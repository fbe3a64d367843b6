import { mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { scratchFolder } from "#testing";
import { FileError, ModelFileError } from "../errors";
import { readModel, saveModel } from "../node/files/models";
import { checkOutput } from "../node/files/output";
import { Checksum } from "./checksum";
import { decodeModel, encodeModel } from "./model-file";
import { decodeSafetensors, encodeSafetensors } from "./safetensors";

const saved = {
  structure: "sample",
  provenance: { kind: "sample", options: { seed: 1 }, training: {}, datasheet: { note: "naïve" } },
  settings: { labels: ["__proto__"] },
  arrays: {
    odd: Uint8Array.of(1, 2, 3),
    logs: Float32Array.of(-Infinity, 0.1),
    counts: Float64Array.of(2 ** 53),
    none: new Int32Array(0),
  },
};
const model = { provenance: saved.provenance, toSaved: () => saved };
const loaders = { sample: (loaded) => loaded };
const file = encodeModel(model);

test("the checksum is CRC-32", () => {
  expect(new Checksum().update(Buffer.from("1234")).update(Buffer.from("56789")).toString()).toBe(
    "crc32:cbf43926",
  );
});

test("a model comes back exactly, as views of its file", () => {
  const loaded = decodeModel(file, loaders);
  expect(loaded).toEqual(saved);
  expect(loaded.arrays.logs.buffer).toBe(file.buffer);
  expect(decodeModel(Buffer.concat([Buffer.of(0), file]).subarray(1), loaders)).toEqual(saved);
});

test("a file cut anywhere is refused", () => {
  for (let length = 0; length < file.length; length++) {
    expect(() => decodeModel(file.slice(0, length), loaders)).toThrow(ModelFileError);
  }
});

test("a flipped bit is refused, or changes nothing", () => {
  for (let bit = 0; bit < 8 * file.length; bit++) {
    const damaged = file.slice();
    damaged[bit >> 3] ^= 1 << (bit & 7);
    let outcome;
    try {
      outcome = decodeModel(damaged, loaders);
    } catch (error) {
      outcome = error instanceof ModelFileError ? saved : error;
    }
    expect(outcome).toEqual(saved);
  }
});

test("a newer format and another structure are named", () => {
  const { metadata, arrays } = decodeSafetensors(file);
  const newer = encodeSafetensors({ metadata: { ...metadata, version: "99" }, arrays });
  expect(() => decodeModel(newer, loaders)).toThrow("format version 99; upgrade");
  expect(() => decodeModel(file, { other: () => 0 })).toThrow("structure sample, not other");
});

describe("on disk", () => {
  const { folder, path, write } = scratchFolder();

  test("a failed save leaves the earlier file, and no other", async () => {
    await saveModel(model, path("model.wck"));
    const broken = { toSaved: () => ({ ...saved, settings: { unsaveable: 1n } }) };
    await expect(saveModel(broken, path("model.wck"))).rejects.toThrow();
    expect(await readModel(path("model.wck"), loaders)).toEqual(saved);
    expect(readdirSync(folder)).toEqual(["model.wck"]);
  });

  test("an output that is a folder, in no folder, or one of the inputs is refused", async () => {
    mkdirSync(path("texts"));
    const input = write("texts/a.txt", "kept");
    symlinkSync(input, path("link"));
    await expect(checkOutput(folder)).rejects.toThrow("it is a folder");
    await expect(checkOutput(path("absent/model.wck"))).rejects.toThrow(FileError);
    await expect(checkOutput(path("link"), [path("texts")])).rejects.toThrow("one of the inputs");
    expect(readFileSync(input, "utf8")).toBe("kept");
  });
});
