import { readdir, readFile, writeFile } from "node:fs/promises";
import { compileKernels } from "../../../tools/kernels";

const SIMD = ["--enable", "simd"];
const RELAXED = ["--enable", "relaxed-simd"];
const LIMITS = ["--initialMemory", "1", "--maximumMemory", "65536"];
const SHARED = ["--enable", "threads", "--sharedMemory", ...LIMITS];

await compileKernels({
  tensorKernels: ["assembly/tensor/index.ts", ...SIMD, ...LIMITS],
  tensorKernelsRelaxed: ["assembly/tensor/index.ts", ...SIMD, ...LIMITS, ...RELAXED],
  skipgramKernel: ["assembly/skipgram/index.ts", ...SIMD, ...SHARED],
  skipgramKernelRelaxed: ["assembly/skipgram/index.ts", ...SIMD, ...SHARED, ...RELAXED],
});

const shaders: Record<string, string> = {};
for (const file of await readdir("shaders/skipgram"))
  shaders[file.replace(".wgsl", "")] = await readFile(`shaders/skipgram/${file}`, "utf8");
await writeFile("src/generated/shaders.ts", `export const shaders = ${JSON.stringify(shaders)};\n`);
