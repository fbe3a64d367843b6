import { BackendError } from "@woodchuck/core";
import { MATRIX_FEATURES, type MatrixUnits } from "./matrix-units";

const ERROR_FILTERS: GPUErrorFilter[] = ["validation", "out-of-memory", "internal"];

const RAISED_LIMITS = [
  "maxBufferSize",
  "maxStorageBufferBindingSize",
  "maxComputeInvocationsPerWorkgroup",
  "maxComputeWorkgroupSizeX",
  "maxComputeWorkgroupStorageSize",
] as const;

/** Whether the adapter is a program that imitates a GPU. */
export const isSoftware = ({ info }: GPUAdapter) =>
  (info as { isFallbackAdapter?: boolean }).isFallbackAdapter === true;

/** A WebGPU device whose failures are errors. Unasked, WebGPU ignores a failed call and yields zeros. */
export class Gpu {
  private lostBecause: string | undefined;

  private constructor(
    readonly device: GPUDevice,
    readonly isSoftware: boolean,
    readonly matrixUnits: MatrixUnits | undefined,
  ) {
    void device.lost.then(({ message }) => (this.lostBecause = message));
  }

  static async open(adapter: GPUAdapter, matrixUnits?: MatrixUnits): Promise<Gpu> {
    // The default limits are far below what most adapters can do.
    const requiredLimits = Object.fromEntries(RAISED_LIMITS.map((name) => [name, adapter.limits[name]]));
    const requiredFeatures = matrixUnits ? MATRIX_FEATURES : [];
    const device = await adapter
      .requestDevice({ requiredLimits, requiredFeatures })
      .catch((error: unknown) => {
        throw failure("the GPU did not start", String(error));
      });
    return new Gpu(device, isSoftware(adapter), matrixUnits);
  }

  get isLost(): boolean {
    return this.lostBecause !== undefined;
  }

  /** Issues `calls` at once. The promise settles when the GPU has done them. */
  async run(calls: () => void): Promise<void> {
    await this.start(calls).done;
  }

  /** `run`, for calls whose result is needed at once. */
  start<Result>(calls: () => Result): { result: Result; done: Promise<void> } {
    for (const filter of ERROR_FILTERS) this.device.pushErrorScope(filter);
    return { result: calls(), done: this.endScopes() };
  }

  private async endScopes(): Promise<void> {
    const { device } = this;
    const outcomes = await Promise.allSettled([
      ...ERROR_FILTERS.map(() => device.popErrorScope()),
      device.queue.onSubmittedWorkDone(),
    ]);
    // Later errors follow from the first, and running out of memory comes before the invalid buffer it leaves.
    const [internal, memory, validation] = outcomes.map((outcome) =>
      outcome.status === "fulfilled" ? outcome.value?.message : String(outcome.reason),
    );
    if (this.lostBecause !== undefined) throw failure("the GPU was lost", this.lostBecause);
    if (memory) throw failure("the GPU ran out of memory", memory);
    if (internal ?? validation) throw failure("a GPU call failed", internal ?? validation ?? "");
  }

  /** A buffer for shaders: of zeros with a length in bytes, or else a copy of an array. */
  buffer(content: number | Uint32Array): GPUBuffer {
    const size = typeof content === "number" ? content : content.byteLength;
    const buffer = this.device.createBuffer({
      size,
      usage: GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_DST | GPUBufferUsage.COPY_SRC,
    });
    if (typeof content !== "number") this.write(buffer, content);
    return buffer;
  }

  write(buffer: GPUBuffer, content: Uint32Array | Int32Array | Float32Array, byteOffset = 0): void {
    this.device.queue.writeBuffer(buffer, byteOffset, content.buffer, content.byteOffset, content.byteLength);
  }

  /** Compiles a shader, with `constants` declared after it. */
  pipeline(source: string, constants: Constants, layout: GPUPipelineLayout | "auto"): GPUComputePipeline {
    const declarations = Object.entries(constants).map(
      ([name, value]) => `const ${name} = ${value}${typeof value === "number" ? "u" : ""};\n`,
    );
    const module = this.device.createShaderModule({ code: source + declarations.join("") });
    return this.device.createComputePipeline({ layout, compute: { module } });
  }

  /** Compiles a shader, and binds `buffers` in order. */
  kernel(source: string, constants: Constants, buffers: GPUBuffer[]): Kernel {
    const { device } = this;
    const pipeline = this.pipeline(source, constants, "auto");
    const entries = buffers.map((buffer, binding) => ({ binding, resource: { buffer } }));
    return {
      pipeline,
      bindings: device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }),
    };
  }

  /** Queues a kernel on a grid of workgroups. */
  dispatch({ pipeline, bindings }: Kernel, x: number, y = 1): void {
    const encoder = this.device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, bindings);
    pass.dispatchWorkgroups(x, y);
    pass.end();
    this.device.queue.submit([encoder.finish()]);
  }

  /** Hands a buffer's first `size` bytes to `convert`. They are gone when it returns. */
  async read<Result>(
    buffer: GPUBuffer,
    convert: (bytes: ArrayBuffer) => Result,
    size = buffer.size,
  ): Promise<Result> {
    const { device } = this;
    let staging!: GPUBuffer;
    await this.run(() => {
      staging = device.createBuffer({
        size,
        usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST,
      });
      const encoder = device.createCommandEncoder();
      encoder.copyBufferToBuffer(buffer, 0, staging, 0, size);
      device.queue.submit([encoder.finish()]);
    });
    try {
      await staging.mapAsync(GPUMapMode.READ).catch((error: unknown) => {
        throw failure("reading from the GPU failed", this.lostBecause ?? String(error));
      });
      return convert(staging.getMappedRange());
    } finally {
      staging.destroy();
    }
  }
}

/** A number becomes a `u32`, and a string names another constant. */
export type Constants = Readonly<Record<string, number | boolean | string>>;

export interface Kernel {
  readonly pipeline: GPUComputePipeline;
  readonly bindings: GPUBindGroup;
}

function failure(what: string, detail: string): BackendError {
  return new BackendError(`${what} (${detail.trim().split("\n")[0]}); try again, or set \`backend\` to wasm`);
}
