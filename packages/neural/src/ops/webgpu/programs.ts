import { sharedShaders, tensorShaders } from "../../generated/shaders";
import type { Constants, Gpu } from "./gpu";
import { GRID_WIDTH, LANES } from "./limits";
import { MATRIX_DIRECTIVES } from "./matrix-units";
import { unroll } from "./unroll";

/** The bindings of `args` and `uploads` come before a shader's own. */
export const FIRST_BINDING = 2;

export type ShaderName = Exclude<keyof typeof tensorShaders, "common" | "step" | "tiles">;

/** What stands before a shader. */
function preludeOf(name: ShaderName): string {
  const { step, tiles } = tensorShaders;
  const preludes: Partial<Record<ShaderName, string>> = {
    forward: step,
    backward: step,
    product: tiles,
    halves: MATRIX_DIRECTIVES + tiles,
    peaks: MATRIX_DIRECTIVES,
  };
  return (preludes[name] ?? "") + sharedShaders.random + tensorShaders.common;
}

/** A compiled shader of `shaders/tensor`, and what its source says that it takes. */
export interface Program {
  readonly id: number;
  readonly pipeline: GPUComputePipeline;
  readonly layout: GPUBindGroupLayout;
  readonly bufferCount: number;
  /** Those of its `Args`, in order. */
  readonly fields: readonly { readonly name: string; readonly isFloat: boolean }[];
}

let compiled = 0;

export function compile(gpu: Gpu, name: ShaderName, constants: Constants): Program {
  const { device } = gpu;
  const source = preludeOf(name) + unroll(tensorShaders[name], constants);
  const buffers: GPUBufferBindingLayout[] = [{ type: "uniform", hasDynamicOffset: true }];
  for (const [, binding, access] of source.matchAll(/@binding\((\d+)\) var<storage, (\w+)>/g))
    buffers[Number(binding)] = { type: access === "read" ? "read-only-storage" : "storage" };
  const layout = device.createBindGroupLayout({
    entries: buffers.map((buffer, binding) => ({ binding, visibility: GPUShaderStage.COMPUTE, buffer })),
  });
  const pipelineLayout = device.createPipelineLayout({ bindGroupLayouts: [layout] });
  const args = /struct Args \{[^}]*/.exec(source)?.[0] ?? "";
  return {
    id: compiled++,
    pipeline: gpu.pipeline(source, { LANES, GRID_WIDTH, ...constants }, pipelineLayout),
    layout,
    bufferCount: buffers.length - FIRST_BINDING,
    fields: Array.from(args.matchAll(/(\w+): ([uf])32,/g), ([, name, type]) => ({
      name,
      isFloat: type === "f",
    })),
  };
}
