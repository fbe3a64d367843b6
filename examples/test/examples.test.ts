import { scratchFolder } from "#testing";
import { expect, onTestFinished, test } from "vitest";
import { runExample, startExample } from "./examples";

const scratch = scratchFolder();

test("the service sorts tickets, and refuses a request without one", async () => {
  const { url, stop } = await startExample("ticket-service.ts");
  onTestFinished(stop);
  expect(await (await fetch(url)).json()).toMatchObject({ label: "delivery" });
  expect(await (await fetch(new URL("/?text=refund+my+invoice", url))).json()).toMatchObject({
    label: "billing",
  });
  expect((await fetch(new URL("/", url))).status).toBe(400);
});

test("word vectors find related words and phrases", () => {
  const output = runExample("word-vectors.ts");
  expect(output).toMatch(/^schools: .*(teachers|students|classrooms|school)/m);
  expect(output).toMatch(/^health care: .*(insurance|coverage|health|care)/m);
});

test("the tagger finds names that it has not seen", () => {
  const output = runExample("entity-tagger.ts");
  expect(output).toContain("PERSON\tLise Meitner\t0-12");
  expect(output).toContain("PLACE\tSweden\t34-40");
});

test("the filter keeps the prose", () => {
  expect(runExample("perplexity-filter.ts")).toBe(
    "We will work with Congress to create new jobs.\nEvery child deserves a good school.\n",
  );
});

test("the experiment ranks all three kinds", () => {
  const lines = Array.from({ length: 400 }, (_, at) => `line ${at} has the numbers ${at % 7} and ${at % 11}`);
  const output = runExample(
    "language-models.ts",
    [scratch.write("corpus.txt", lines.join("\n"))],
    scratch.folder,
  );
  for (const kind of ["ngram", "fflm", "rnnlm"]) expect(output).toMatch(new RegExp(`${kind} .*\\d\\.\\d`));
});
