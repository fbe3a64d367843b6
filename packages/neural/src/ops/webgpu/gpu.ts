import { BackendError } from "@woodchuck/core";

const ERROR_FILTERS: GPUErrorFilter[] = ["validation", "out-of-memory", "internal"];

/** Whether the adapter is a program that imitates a GPU. */
export const isSoftware = ({ info }: GPUAdapter) =>
  (info as { isFallbackAdapter?: boolean }).isFallbackAdapter === true;

/** A WebGPU device whose failures are errors. Unasked, WebGPU ignores a failed call and yields zeros. */
export class Gpu {
  private lostBecause: string | undefined;

  private constructor(
    readonly device: GPUDevice,
    readonly isSoftware: boolean,
  ) {
    void device.lost.then(({ message }) => (this.lostBecause = message));
  }

  static async open(adapter: GPUAdapter): Promise<Gpu> {
    // The default limits are far below what most adapters can do.
    const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
    return new Gpu(
      await adapter.requestDevice({ requiredLimits: { maxBufferSize, maxStorageBufferBindingSize } }),
      isSoftware(adapter),
    );
  }

  /** Issues `calls` at once. The promise settles when the GPU has done them. */
  async run(calls: () => void): Promise<void> {
    const { device } = this;
    for (const filter of ERROR_FILTERS) device.pushErrorScope(filter);
    calls();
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

  write(buffer: GPUBuffer, content: Uint32Array | Int32Array, byteOffset = 0): void {
    this.device.queue.writeBuffer(buffer, byteOffset, content.buffer, content.byteOffset, content.byteLength);
  }

  /** Compiles a shader, with `constants` declared before it, and binds `buffers` in order. */
  kernel(source: string, constants: Record<string, number>, buffers: GPUBuffer[]): Kernel {
    const { device } = this;
    const declarations = Object.entries(constants).map(([name, value]) => `const ${name} = ${value}u;\n`);
    const module = device.createShaderModule({ code: declarations.join("") + source });
    const pipeline = device.createComputePipeline({ layout: "auto", compute: { module } });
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

  /** Hands a buffer's bytes to `convert`. They are gone when it returns. */
  async read<Result>(buffer: GPUBuffer, convert: (bytes: ArrayBuffer) => Result): Promise<Result> {
    const { device } = this;
    let staging!: GPUBuffer;
    await this.run(() => {
      staging = device.createBuffer({
        size: buffer.size,
        usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST,
      });
      const encoder = device.createCommandEncoder();
      encoder.copyBufferToBuffer(buffer, 0, staging, 0, buffer.size);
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

export interface Kernel {
  readonly pipeline: GPUComputePipeline;
  readonly bindings: GPUBindGroup;
}

function failure(what: string, detail: string): BackendError {
  return new BackendError(`${what} (${detail.trim().split("\n")[0]}); try again, or set \`backend\` to wasm`);
}
