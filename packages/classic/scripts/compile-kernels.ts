import { compileKernels } from "../../../tools/kernels";

await compileKernels({
  cosineKernel: ["assembly/cosines.ts", "--enable", "simd"],
  weightTableKernel: ["assembly/weight-table.ts", "--enable", "simd"],
});
