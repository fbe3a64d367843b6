import type { Model } from "../models";
import { option, pickOptions } from "../options";
import type { Checkpointing } from "./checkpoint";
import type { Controls } from "./progress";

const isFunction = (value: unknown) => typeof value === "function";
const withMethod = <Value>(method: keyof Value, rule: string) =>
  option.value("code", "", rule, (value) => isFunction((value as Value | null)?.[method]));

/** Refuses a control of the wrong type, which would otherwise fail far into the run. */
export function checkControls(controls: Controls & Checkpointing<never>): void {
  const callback = option.value("code", "", "a function", isFunction);
  pickOptions(
    {
      onProgress: callback,
      onCheckpoint: callback,
      signal: withMethod<AbortSignal>("throwIfAborted", "an AbortSignal"),
      resume: withMethod<Model>("toSaved", "a checkpoint that has been opened as a model"),
    },
    controls,
  );
}
