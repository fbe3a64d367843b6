// Encodes a file with GPT-2's merges in a new process, and prints the times. Usage: tool tokenizer text output
import { readFileSync, writeFileSync } from "node:fs";
import { performance } from "node:perf_hooks";
import { argv, stdout } from "node:process";

const [tool, tokenizerPath, textPath, output] = argv.slice(2);

async function open() {
  if (tool === "gpt-tokenizer") return (await import("gpt-tokenizer/encoding/r50k_base")).encode;
  const { loadTokenizer } = await import("@woodchuck/text/node");
  const tokenizer = await loadTokenizer(tokenizerPath);
  return (text) => tokenizer.encode(text);
}

const startedAt = performance.now();
const encode = await open();
const text = readFileSync(textPath, "utf8");
const openedAt = performance.now();
const ids = encode(text);
const endedAt = performance.now();
writeFileSync(output, Int32Array.from(ids));
stdout.write(
  JSON.stringify({ seconds: (endedAt - openedAt) / 1000, withLoading: (endedAt - startedAt) / 1000 }),
);
