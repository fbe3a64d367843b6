import type { TrainingBlock } from "../negative-sampling";
import { type KernelSetup, SkipgramKernel } from "./skipgram-kernel";

let kernel: SkipgramKernel | undefined;

export default function trainBlock({ setup, block }: { setup: KernelSetup; block: TrainingBlock }): void {
  (kernel ??= new SkipgramKernel(setup)).train(block);
}
