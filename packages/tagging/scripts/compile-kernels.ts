import { compileKernels } from "../../../tools/kernels";

const SHARED = ["--enable", "threads", "--sharedMemory", "--initialMemory", "1", "--maximumMemory", "65536"];

await compileKernels({
  crfKernels: ["assembly/index.ts", "--enable", "simd", ...SHARED],
  rowSumsKernel: ["assembly/row-sums.ts", "--enable", "simd"],
  tokenScoresKernel: ["assembly/token-scores.ts", "--enable", "simd"],
});
