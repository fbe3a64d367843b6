import { compileKernels } from "../../../tools/kernels";

const SIMD = ["--enable", "simd"];
const SHARED = ["--enable", "threads", "--sharedMemory", "--initialMemory", "1", "--maximumMemory", "65536"];

await compileKernels({
  tensorKernels: ["assembly/tensor/index.ts", ...SIMD],
  skipgramKernel: ["assembly/skipgram/index.ts", ...SIMD, ...SHARED],
  skipgramKernelRelaxed: ["assembly/skipgram/index.ts", ...SIMD, ...SHARED, "--enable", "relaxed-simd"],
});
