// Trains four small models, bundles the page, and serves them: npx tsx examples/browser/serve.ts
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import { trainNgram, trainSvm } from "@woodchuck/classic";
import { encodeModel, type Model } from "@woodchuck/core";
import { readExamples } from "@woodchuck/core/node";
import { trainCrf } from "@woodchuck/tagging";
import { readTagged } from "@woodchuck/tagging/node";
import { trainBpe } from "@woodchuck/text";
import { build } from "esbuild";
import { NAMES, sentencesSince, TICKETS } from "../data";

// The models need neither eval nor WebAssembly, so the page allows neither.
const POLICY = "default-src 'self'; img-src data:";

const beside = (name: string) => fileURLToPath(new URL(name, import.meta.url));
const modelFile = (model: Model) => ({ type: "application/octet-stream", body: encodeModel(model) });

const speeches = sentencesSince(1990);
const bundle = await build({
  entryPoints: [beside("page.ts")],
  bundle: true,
  minify: true,
  format: "esm",
  write: false,
});
const files = new Map<string | undefined, { type: string; body: Uint8Array }>([
  ["/", { type: "text/html", body: readFileSync(beside("index.html")) }],
  ["/style.css", { type: "text/css", body: readFileSync(beside("style.css")) }],
  ["/page.js", { type: "text/javascript", body: bundle.outputFiles[0].contents }],
  ["/classifier.wck", modelFile(await trainSvm(readExamples(TICKETS)))],
  ["/tagger.wck", modelFile(await trainCrf(readTagged(NAMES)))],
  ["/tokenizer.wck", modelFile(await trainBpe(speeches, { vocabSize: 2000 }))],
  ["/ngram.wck", modelFile(await trainNgram(speeches, { order: 3 }))],
]);

const server = createServer((request, response) => {
  const file = files.get(request.url);
  if (!file) response.writeHead(404).end();
  else
    response.writeHead(200, { "content-type": file.type, "content-security-policy": POLICY }).end(file.body);
});

server.listen(Number(process.env.PORT ?? 8000), "127.0.0.1", () => {
  console.log(`Open http://127.0.0.1:${(server.address() as AddressInfo).port}`);
});
