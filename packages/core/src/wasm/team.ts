import { JobBoard } from "./job-board";

/** A kernel takes the first and the end of a range of items, and then its own arguments. */
type Kernels<Name extends string> = Readonly<Record<Name, (...args: number[]) => unknown>>;

/** Work is counted in the multiply-adds of a matrix product. This much takes about 25 µs, and repays a handover. */
const MIN_TASK_WORK = 500_000;

/** With several tasks each, threads on slow or busy cores do not hold up the rest. */
const TASKS_PER_THREAD = 4;

/** Sends home the workers of a team that was dropped without `close`. */
const abandoned = /* @__PURE__ */ new FinalizationRegistry<JobBoard>((board) => board.close());

/** The calling thread and any workers, which share out the range of a kernel. */
export class Team<Name extends string> {
  private crew?: { threads: number; board: JobBoard; perform: (task: number) => void };
  private readonly names: string[];

  constructor(private readonly kernels: Kernels<Name>) {
    this.names = Object.keys(kernels);
  }

  /** Opens a board for workers to serve. With the caller they make `threads`. */
  open(threads: number): SharedArrayBuffer {
    const board = new JobBoard();
    this.crew = { threads, board, perform: performer(this.kernels, board.job) };
    abandoned.register(this, board);
    return board.buffer;
  }

  /** How many tasks so much work is worth. */
  tasksFor(work: number, tasksPerThread = TASKS_PER_THREAD): number {
    if (!this.crew) return 1;
    const { threads } = this.crew;
    const tasks = Math.min(threads * tasksPerThread, Math.floor(work / MIN_TASK_WORK));
    return tasks > threads ? tasks - (tasks % threads) : Math.max(1, tasks);
  }

  /** Runs a kernel over `items`, in up to `tasks` ranges. No kernel's result depends on where they are cut. */
  run(kernel: Name, items: number, tasks: number, args: readonly number[]): void {
    if (items === 0) return;
    tasks = Math.min(tasks, items);
    if (!this.crew || tasks === 1) return void this.kernels[kernel](0, items, ...args);
    const { board, perform } = this.crew;
    board.job.set([this.names.indexOf(kernel), items, tasks, args.length]);
    board.job.set(args, JOB_HEADER);
    try {
      board.complete(tasks, perform);
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /** Stops the workers. The caller then does everything itself. */
  close(): void {
    this.crew?.board.close();
    this.crew = undefined;
  }
}

/** The numbers of a job before its arguments: the kernel's place among the exports, items, tasks, and arguments. */
const JOB_HEADER = 4;

/** Returns a function that runs one task of whichever job is in `job`. */
function performer(kernels: Kernels<string>, job: Float64Array): (task: number) => void {
  const byPlace = Object.values(kernels);
  return (task) => {
    const [place, items, tasks, length] = job;
    const args = [Math.floor((task * items) / tasks), Math.floor(((task + 1) * items) / tasks)];
    for (let index = 0; index < length; index++) args.push(job[JOB_HEADER + index]);
    byPlace[place](...args);
  };
}

/** A worker's life in the team that opened `buffer`, whose kernels it must have in the same order. */
export function serveTeam(kernels: Kernels<string>, buffer: SharedArrayBuffer): void {
  const board = new JobBoard(buffer);
  board.serve(performer(kernels, board.job));
}
