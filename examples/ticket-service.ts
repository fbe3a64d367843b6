// A service that sorts support tickets: npx tsx examples/ticket-service.ts [tickets.csv]
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { trainSvm } from "@woodchuck/classic";
import { readExamples } from "@woodchuck/core/node";
import { TICKETS } from "./data";

// A real service would train once, with saveModel, and start with loadClassifier.
const model = await trainSvm(readExamples(process.argv[2] ?? TICKETS));

const server = createServer((request, response) => {
  const text = new URLSearchParams(request.url?.replace(/^[^?]*/, "")).get("text");
  const answer = text ? model.classify(text) : { error: "add ?text=... to the address" };
  response.writeHead(text ? 200 : 400, { "content-type": "application/json" }).end(JSON.stringify(answer));
});

server.listen(Number(process.env.PORT ?? 8000), "127.0.0.1", () => {
  const { port } = server.address() as AddressInfo;
  console.log(`Try http://127.0.0.1:${port}/?text=my+parcel+is+late`);
});
