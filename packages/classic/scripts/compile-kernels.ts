import { compileKernels } from "../../../tools/kernels";

await compileKernels({ weightTableKernel: ["assembly/weight-table.ts", "--enable", "simd"] });
