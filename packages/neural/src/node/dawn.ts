import { execFile } from "node:child_process";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { BackendError, messageOf } from "@woodchuck/core";
import type { Guarding } from "../platform/platform";
import { requireHere } from "./require";

// Dawn crashes if an entry object is collected while devices live, so the module holds it.
const entries: Partial<Record<Guarding, GPU>> = {};

/** The first three drop checks that cost time in every shader. The others offer the matrix units. */
const UNGUARDED = [
  "disable_robustness",
  "disable_workgroup_init",
  "disable_polyfills_on_integer_div_and_mod",
  "allow_unsafe_apis",
  "vulkan_enable_f16_on_nvidia",
];

/** Starts Dawn, and defines the WebGPU globals that browsers have. */
export async function loadDawn(guarding: Guarding = "guarded"): Promise<GPU> {
  try {
    const { create, globals } = await import("webgpu");
    Object.assign(globalThis, globals);
    const flags = guarding === "guarded" ? [] : [`enable-dawn-features=${UNGUARDED.join()}`];
    return (entries[guarding] ??= create(flags));
  } catch (error) {
    const cause = messageOf(error).split("\n")[0];
    throw new BackendError(`the webgpu package does not load (${cause}); run "npm install webgpu"`, {
      cause: error,
    });
  }
}

const PROBE = `
  const gpu = (await import(process.argv[1])).create([]);
  const adapter = await gpu.requestAdapter({ powerPreference: "high-performance" });
  process.exit(adapter && !adapter.info.isFallbackAdapter ? 0 : 1);`;

/** Asks in another process, because drivers print warnings, take memory and can crash as they load. */
export async function hasHardwareGpu(): Promise<boolean> {
  try {
    const dawn = pathToFileURL(requireHere.resolve("webgpu")).href;
    await promisify(execFile)(process.execPath, ["--input-type=module", "--eval", PROBE, dawn], {
      timeout: 10_000,
    });
    return true;
  } catch {
    return false;
  }
}
