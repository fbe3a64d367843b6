import type { Threads } from "./threads";

export declare const threads: Threads;
