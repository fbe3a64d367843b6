import { Checks } from "./checks";
import type { Constants, Gpu } from "./gpu";
import { GRID_WIDTH, LANES } from "./limits";
import { Memory, type Storage } from "./memory";
import { compile, FIRST_BINDING, type Program, type ShaderName } from "./programs";

/** The room for a dispatch's `Args`, in numbers. Uniforms must start at multiples of 256 bytes. */
const ARGS_LENGTH = 64;

/** Batches of changing sizes pair buffers in ever new ways, so the cache is emptied at this size. */
const MAX_BIND_GROUPS = 4096;

/** A shader's buffers in the order of their bindings. It must not touch one that is left out. */
type Buffers = readonly (Storage | undefined)[];
type Args = Readonly<Record<string, number | boolean | undefined>>;

interface Dispatch {
  readonly program: Program;
  readonly buffers: Buffers;
  readonly argsAt: number;
  readonly workgroups: number;
  readonly layers: number;
}

const programsOf = new WeakMap<Gpu, Map<string, Program>>();

/** Collects a step's dispatches, with their arguments and small arrays, and sends them in one upload and one submit. */
export class Recorder {
  readonly checks: Checks;
  readonly memory: Memory;
  readonly limits: GPUSupportedLimits;
  private readonly programs: Map<string, Program>;
  private readonly bindGroups = new Map<string, GPUBindGroup>();
  private readonly dispatches: Dispatch[] = [];
  /** One for each binding, as two that may be written cannot share a buffer. */
  private readonly placeholders: Storage[] = [];
  private words = new Uint32Array(2 ** 14);
  private floats = new Float32Array(this.words.buffer);
  private length = 0;
  private uploads: GPUBuffer | undefined;

  constructor(readonly gpu: Gpu) {
    this.limits = gpu.device.limits;
    this.checks = new Checks(gpu);
    this.memory = new Memory(gpu, this.checks);
    this.programs = programsOf.get(gpu) ?? new Map<string, Program>();
    programsOf.set(gpu, this.programs);
  }

  program(name: ShaderName, constants: Constants = {}): Program {
    const key = `${name} ${Object.values(constants).join()}`;
    let program = this.programs.get(key);
    if (!program)
      this.programs.set(key, (program = this.checks.run(() => compile(this.gpu, name, constants))));
    return program;
  }

  /** Where the array will start in the shaders' `uploads`, for the rest of the step. */
  upload(values: Int32Array | Float32Array): number {
    const at = this.reserve(this.length, values.length);
    (values instanceof Float32Array ? this.floats : this.words).set(values, at);
    return at;
  }

  /** Arguments that are left out are 0. */
  dispatch(program: Program, buffers: Buffers, args: Args, workgroups: number, layers = 1): void {
    if (workgroups === 0) return;
    const argsAt = this.reserve(Math.ceil(this.length / ARGS_LENGTH) * ARGS_LENGTH, ARGS_LENGTH);
    let at = argsAt;
    for (const { name, isFloat } of program.fields)
      (isFloat ? this.floats : this.words)[at++] = Number(args[name] ?? 0);
    this.dispatches.push({ program, buffers, argsAt, workgroups, layers });
  }

  /** Dispatches a lane for each of `args.count` items. */
  forEach(program: Program, buffers: Buffers, args: Args & { count: number }): void {
    this.dispatch(program, buffers, args, Math.ceil(args.count / LANES));
  }

  submit(): void {
    if (this.dispatches.length === 0) return;
    const { device } = this.gpu;
    this.checks.run(() => {
      const uploads = this.sendUploads();
      const encoder = device.createCommandEncoder();
      const pass = encoder.beginComputePass();
      let current: Program | undefined;
      for (const { program, buffers, argsAt, workgroups, layers } of this.dispatches.splice(0)) {
        if (program !== current) pass.setPipeline((current = program).pipeline);
        pass.setBindGroup(0, this.bindGroup(program, buffers, uploads), [4 * argsAt]);
        pass.dispatchWorkgroups(Math.min(workgroups, GRID_WIDTH), Math.ceil(workgroups / GRID_WIDTH), layers);
      }
      pass.end();
      device.queue.submit([encoder.finish()]);
    });
  }

  /** The queue keeps its order, so the next step may reuse the buffers before the GPU has run this one. */
  endStep(): void {
    this.submit();
    this.length = 0;
    this.memory.release();
  }

  dispose(): void {
    this.length = this.dispatches.length = this.placeholders.length = 0;
    this.bindGroups.clear();
    this.uploads?.destroy();
    this.uploads = undefined;
    this.memory.dispose();
  }

  private reserve(at: number, count: number): number {
    this.length = at + count;
    if (this.length > this.words.length) {
      const words = new Uint32Array(2 * this.length);
      words.set(this.words);
      [this.words, this.floats] = [words, new Float32Array(words.buffer)];
    }
    return at;
  }

  private sendUploads(): GPUBuffer {
    const size = this.words.byteLength;
    if (!this.uploads || this.uploads.size < size) {
      this.uploads?.destroy();
      this.bindGroups.clear();
      const usage = GPUBufferUsage.UNIFORM | GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_DST;
      this.uploads = this.gpu.device.createBuffer({ size, usage });
    }
    this.gpu.write(this.uploads, this.words.subarray(0, this.length));
    return this.uploads;
  }

  private bindGroup(
    { id, layout, bufferCount }: Program,
    buffers: Buffers,
    uploads: GPUBuffer,
  ): GPUBindGroup {
    let key = String(id);
    for (const storage of buffers) key += ` ${storage?.id ?? 0}`;
    const known = this.bindGroups.get(key);
    if (known) return known;

    const resources: GPUBufferBinding[] = [{ buffer: uploads, size: 4 * ARGS_LENGTH }, { buffer: uploads }];
    for (let index = 0; index < bufferCount; index++) {
      const { buffer } = buffers[index] ?? (this.placeholders[index] ??= this.memory.lasting(1, 1));
      resources[FIRST_BINDING + index] = { buffer };
    }
    const entries = resources.map((resource, binding) => ({ binding, resource }));
    const group = this.gpu.device.createBindGroup({ layout, entries });
    if (this.bindGroups.size === MAX_BIND_GROUPS) this.bindGroups.clear();
    this.bindGroups.set(key, group);
    return group;
  }
}
