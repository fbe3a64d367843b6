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
  gloveKernel: ["assembly/glove/index.ts", ...SIMD, ...SHARED],
  gloveKernelRelaxed: ["assembly/glove/index.ts", ...SIMD, ...SHARED, ...RELAXED],
});

let generated = "";
for (const folder of await readdir("shaders")) {
  const shaders: Record<string, string> = {};
  for (const file of await readdir(`shaders/${folder}`))
    shaders[file.replace(".wgsl", "")] = await readFile(`shaders/${folder}/${file}`, "utf8");
  generated += `export const ${folder}Shaders = ${JSON.stringify(shaders)};\n`;
}
await writeFile("src/generated/shaders.ts", generated);
