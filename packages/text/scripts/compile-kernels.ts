import { compileKernels } from "../../../tools/kernels";

await compileKernels({ myersKernel: ["assembly/myers.ts", "--enable", "simd"] });
