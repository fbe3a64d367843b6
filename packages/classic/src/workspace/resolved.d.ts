import type { Allowance, Workspace } from "./workspace";

/** `#workspace` is `node/workspace.ts` in Node, and `workspace.ts` elsewhere. */
export declare function openWorkspace(allowance: Allowance): Workspace;
