import { compileKernels } from "../../../tools/kernels";

const SIMD = ["--enable", "simd"];
const SHARED = ["--enable", "threads", "--sharedMemory", "--initialMemory", "1", "--maximumMemory", "65536"];

await compileKernels({
  cosineKernel: ["assembly/cosines.ts", ...SIMD],
  weightTableKernel: ["assembly/weight-table.ts", ...SIMD],
  svdKernels: ["assembly/svd.ts", ...SIMD],
  svdKernelsShared: ["assembly/svd.ts", ...SIMD, ...SHARED],
  analogyKernel: ["assembly/analogies.ts", "--enable", "simd"],
  cosineKernel: ["assembly/cosines.ts", "--enable", "simd"],
  weightTableKernel: ["assembly/weight-table.ts", "--enable", "simd"],
});
