// Turns the AssemblyScript kernels and the shaders into a module of strings, which any bundler can ship.
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import asc from "assemblyscript/asc";

const COMMON = [
  "-O3",
  "--runtime",
  "stub",
  "--noAssert",
  "--importMemory",
  "--noExportMemory",
  "--enable",
  "simd",
];
// The warnings are about exporting vectors to JavaScript and about 64-bit memory, neither of which is used.
const QUIET = ["--disableWarning", "112", "--disableWarning", "201"];
const SHARED = ["--enable", "threads", "--sharedMemory", "--initialMemory", "1", "--maximumMemory", "65536"];

const builds = {
  tensorKernels: ["assembly/tensor/index.ts"],
  skipgramKernel: ["assembly/skipgram/index.ts", ...SHARED],
  skipgramKernelRelaxed: ["assembly/skipgram/index.ts", ...SHARED, "--enable", "relaxed-simd"],
};

let source = "";
for (const [name, flags] of Object.entries(builds)) {
  const { error } = await asc.main([...flags, ...COMMON, ...QUIET, "--outFile", name], {
    stderr: process.stderr,
    writeFile: (_, bytes) =>
      void (source += `export const ${name} = "${Buffer.from(bytes).toString("base64")}";\n`),
  });
  if (error) throw error;
}
const shaders: Record<string, string> = {};
for (const file of await readdir("shaders/skipgram"))
  shaders[file.replace(".wgsl", "")] = await readFile(`shaders/skipgram/${file}`, "utf8");
source += `export const shaders = ${JSON.stringify(shaders)};\n`;
await mkdir("src/generated", { recursive: true });
await writeFile("src/generated/kernels.ts", source);
