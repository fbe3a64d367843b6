import { mkdir, writeFile } from "node:fs/promises";
import asc from "assemblyscript/asc";

const COMMON = ["-O3", "--runtime", "stub", "--noAssert", "--importMemory", "--noExportMemory"];
// The warnings are about exporting vectors to JavaScript and about 64-bit memory, neither of which is used.
const QUIET = ["--disableWarning", "112", "--disableWarning", "201"];

/**
 * Compiles AssemblyScript kernels into the current package's `src/generated/kernels.ts`, as base64 strings
 * that any bundler can ship. `builds` gives the entry file and extra flags for each exported name.
 */
export async function compileKernels(builds: Record<string, string[]>): Promise<void> {
  let source = "";
  for (const [name, flags] of Object.entries(builds)) {
    const { error } = await asc.main([...flags, ...COMMON, ...QUIET, "--outFile", name], {
      stderr: process.stderr,
      writeFile: (_, bytes) =>
        void (source += `export const ${name} = "${Buffer.from(bytes).toString("base64")}";\n`),
    });
    if (error) throw error;
  }
  await mkdir("src/generated", { recursive: true });
  await writeFile("src/generated/kernels.ts", source);
}
