import { platform } from "#platform";
import { afterEach, describe, expect, test, vi } from "vitest";
import { hasWebgpu } from "../../test/backends";
import { rnnlmArchitecture } from "../rnnlm/architecture";
import { chooseBackend, gpuIfFaster } from "./choose-backend";

const cpu = { name: "wasm" };
const auto = { backend: "auto", kernels: "tuned" };

const job = (
  tokens,
  createLearner = () => ({ stepsPerEpoch: 1, step: async () => {}, takeLoss: async () => 0 }),
) => ({
  architecture: rnnlmArchitecture({ units: 200 }, 10_000),
  tokens,
  tokensPerStep: 400,
  epochs: 1,
  createLearner,
});

afterEach(() => vi.restoreAllMocks());

test("a short job, or a choice of the user's, does not look for a GPU", async () => {
  const probe = vi.spyOn(platform, "hasHardwareGpu").mockResolvedValue(false);
  expect(await chooseBackend(cpu, job(1e4), auto)).toBe(cpu);
  for (const choice of [{ threads: 2 }, { backend: "wasm" }, { kernels: "reference" }])
    expect(await chooseBackend(cpu, job(1e9), { ...auto, ...choice })).toBe(cpu);
  expect(probe).not.toHaveBeenCalled();
  expect(await chooseBackend(cpu, job(1e9), auto)).toBe(cpu);
  expect(probe).toHaveBeenCalledOnce();
});

describe.skipIf(!hasWebgpu)("with a GPU", () => {
  test("a long job takes it, unless it is slower or too small", async () => {
    vi.spyOn(platform, "hasHardwareGpu").mockResolvedValue(true);
    expect((await chooseBackend(cpu, job(1e9), auto)).name).toBe("webgpu");
    expect(await gpuIfFaster(job(1e9), 0)).toBeUndefined();
    expect(
      await chooseBackend(
        cpu,
        job(1e9, (ops) => ops.parameter(2 ** 20, 2 ** 12)),
        auto,
      ),
    ).toBe(cpu);
  });
});
