import { compileKernels } from "../../../tools/kernels";

const SIMD = ["--enable", "simd"];
const SHARED = ["--enable", "threads", "--sharedMemory", "--initialMemory", "1", "--maximumMemory", "65536"];

await compileKernels({
  analogyKernel: ["assembly/analogies.ts", ...SIMD],
  cosineKernel: ["assembly/cosines.ts", ...SIMD],
  weightTableKernel: ["assembly/weight-table.ts", ...SIMD],
  svdKernels: ["assembly/svd/index.ts", ...SIMD],
  svdKernelsShared: ["assembly/svd/index.ts", ...SIMD, ...SHARED],
});
