import { compileKernels } from "../../../tools/kernels";

await compileKernels({
  wordKernel: ["assembly/words/index.ts", "--enable", "simd"],
  myersKernel: ["assembly/myers.ts", "--enable", "simd"],
  bpeKernel: ["assembly/bpe/index.ts", "--enable", "simd"],
});
