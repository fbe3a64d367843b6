import { compileKernels } from "../../../tools/kernels";

await compileKernels({
  myersKernel: ["assembly/myers.ts", "--enable", "simd"],
  bpeKernel: ["assembly/bpe/index.ts", "--enable", "simd"],
});
