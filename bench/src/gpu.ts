// Runs from the folder that `gpu-pack.sh` makes: checks every kernel, trains each kind, and prints a table.
// Arguments name the parts to run.
import { checkBackend } from "@woodchuck/neural";
import { defaultRows } from "./gpu-defaults";
import { languageRows, mediumRows } from "./gpu-language";
import { isTiny, output, type Row } from "./gpu-rows";
import { skipgramRows } from "./gpu-skipgram";

function* kernelRows(): Generator<Row> {
  const args = ["node_modules/@woodchuck/neural/dist/check-gpu.js", ...(isTiny ? ["--tiny"] : [])];
  for (const line of output(process.execPath, args).trim().split("\n")) {
    const { name, error, passed } = JSON.parse(line) as {
      name: string;
      error: number | null;
      passed: boolean;
    };
    if (!passed) process.exitCode = 1;
    yield [
      `check: ${name}`,
      "webgpu",
      "",
      "",
      `${passed ? "passed" : "FAILED"}, error ${error?.toExponential(1) ?? "NaN"}`,
    ];
  }
}

const parts = {
  kernels: kernelRows,
  skipgram: skipgramRows,
  pytorch: languageRows,
  medium: mediumRows,
  defaults: defaultRows,
};
const named = process.argv.slice(2).filter((argument) => argument !== "--tiny");
const unknown = named.find((name) => !Object.hasOwn(parts, name));
if (unknown) throw new Error(`There is no part "${unknown}"; choose from ${Object.keys(parts).join(", ")}.`);

console.log(`${(await checkBackend("webgpu")).detail}, Node ${process.version}\n`);
console.log("| Job | Runs on | Speed | Whole command, s | Quality |\n| --- | --- | --- | --- | --- |");
for (const [name, rows] of Object.entries(parts)) {
  if (named.length > 0 && !named.includes(name)) continue;
  for await (const row of rows()) console.log(`| ${row.join(" | ")} |`);
}
