import { encodeModel, type ProgressEvent, randomAt } from "@woodchuck/core";
import { Matrix, SingularValueDecomposition } from "ml-matrix";
import { expect, it } from "vitest";
import { decodeWordVectors } from "../../loaders";
import { trainPpmi } from "../ppmi/train";
import { trainLsa } from "./train";

const near = (values: number[]) => values.map((value) => expect.closeTo(value, 3) as number);
const DOCUMENTS = [
  "ship ocean ocean voyage",
  "boat ocean",
  "ship voyage",
  "wood tree tree tree",
  "wood forest",
  "tree forest ship",
];

it("factorises the TF-IDF matrix, and folds a document in where the SVD puts it", async () => {
  const trained = await trainLsa(DOCUMENTS, { context: "document", dim: 3 });
  const model = decodeWordVectors(encodeModel(trained));
  const counts = Array.from({ length: model.size }, (_, id) =>
    DOCUMENTS.map((text) => text.split(" ").filter((word) => word === model.wordAt(id)).length),
  );
  const tfidf = new Matrix(
    counts.map((row) =>
      row.map((count) => count && (1 + Math.log(count)) * Math.log(7 / row.filter(Boolean).length)),
    ),
  );
  tfidf.divRowVector(DOCUMENTS.map((_, column) => tfidf.getColumnVector(column).norm()));
  const { diagonal, rightSingularVectors } = new SingularValueDecomposition(tfidf);
  expect(model.provenance.training.singularValues).toEqual(near(diagonal.slice(0, 3)));

  DOCUMENTS.forEach((text, document) => {
    const place = diagonal.slice(0, 3).map((value, at) => value * rightSingularVectors.get(document, at));
    // A singular vector's sign is arbitrary.
    expect([...(model.documentVector(text) ?? [])].map(Math.abs)).toEqual(
      near(place.map((value) => Math.abs(value) / Math.hypot(...place))),
    );
  });
});

it("brings together unseen documents that share no word", async () => {
  const model = await trainLsa(DOCUMENTS, { context: "document", dim: 2 });
  const [boat, voyage, wood] = ["a boat", "the voyage", "some wood"].map(
    (text) => model.documentVector(text) ?? [],
  );
  expect(model.similarity(boat, voyage)).toBeGreaterThan(0.9);
  expect(model.similarity(boat, wood)).toBeLessThan(0.1);
  expect(model.documentVector("nothing known")).toBeUndefined();
});

it("keeps the cosines of PPMI at full rank, and says that it has fewer dimensions", async () => {
  const notes: string[] = [];
  const onProgress = (event: ProgressEvent) => void (event.type === "note" && notes.push(event.message));
  const text = "red fox runs\nred hen sits\nold fox sits";
  const model = await trainLsa(text, { window: 2, singularPower: 1, onProgress });
  const sparse = await trainPpmi(text, { window: 2 });
  expect(notes).toEqual(["the matrix has rank 6, so the vectors have 6 numbers and not 100"]);
  for (const word of ["red", "hen", "sits", "old"])
    expect(model.similarity("fox", word)).toBeCloseTo(sparse.similarity("fox", word), 4);
});

it("finds like words in a few lines by default", async () => {
  const model = await trainLsa("the cat purrs\nthe kitten purrs\na bus stops\na tram stops");
  expect(model.neighbours("cat", 1)[0].word).toBe("kitten");
  expect(model.analogy("cat", "kitten", "bus", 1)[0].word).toBe("tram");
});

it("gives the same vectors on one thread and on two", async () => {
  const text = Array.from({ length: 40_000 }, (_, at) => `w${randomAt(1, at) % 3000}`).join(" ");
  const [one, two] = [await trainLsa(text, { threads: 1 }), await trainLsa(text, { threads: 2 })];
  expect(Buffer.from(two.matrix.buffer).equals(Buffer.from(one.matrix.buffer))).toBe(true);
});

it("can be stopped", async () => {
  const stop = new AbortController();
  const onProgress = (event: ProgressEvent) =>
    void ("stage" in event && event.stage === "factorising" && stop.abort(new Error("stopped")));
  await expect(trainLsa(DOCUMENTS, { onProgress, signal: stop.signal })).rejects.toThrow("stopped");
});

it("refuses what it cannot factorise", async () => {
  await expect(trainLsa(DOCUMENTS, { weighting: "tfidf" })).rejects.toThrow("only with `context` document");
  await expect(trainLsa(DOCUMENTS, { shift: 1000 })).rejects.toThrow("lower `shift`");
});
