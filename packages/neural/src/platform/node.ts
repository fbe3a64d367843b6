import { availableParallelism } from "node:os";
import { SpoolingBlockStore, startWorkerPool } from "@woodchuck/core/node";
import { startEncoderPool } from "@woodchuck/text/node";
import { hasHardwareGpu, loadDawn } from "../node/dawn";
import { requireHere } from "../node/require";
import { startTensorWorker } from "../node/start-tensor-worker";
import { loadNativeTensorflow } from "../node/tensorflow";
import type { Platform } from "./platform";

export const platform: Platform = {
  cores: availableParallelism(),
  createBlockStore: () => new SpoolingBlockStore(),
  startSkipgramWorkers: (threads) => startWorkerPool(requireHere.resolve("#skipgram-worker"), threads),
  startGloveWorkers: (threads) => startWorkerPool(requireHere.resolve("#glove-worker"), threads),
  startTensorWorker,
  startEncoderPool,
  loadNativeTensorflow,
  loadWebgpu: loadDawn,
  hasHardwareGpu,
};
