import { compileKernels } from "../../../tools/kernels";

await compileKernels({
  analogyKernel: ["assembly/analogies.ts", "--enable", "simd"],
  cosineKernel: ["assembly/cosines.ts", "--enable", "simd"],
  weightTableKernel: ["assembly/weight-table.ts", "--enable", "simd"],
});
