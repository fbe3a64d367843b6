import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { BackendError, messageOf } from "@woodchuck/core";
import type { Tensor, Tfjs } from "../ops/reference/runtime";
import type { NativeRuntime } from "../ops/tensorflow/native";
import { requireHere } from "./require";

export const NATIVE_PACKAGES = {
  tensorflow: "@tensorflow/tfjs-node",
  "tensorflow-gpu": "@tensorflow/tfjs-node-gpu",
};

export type NativeBackendName = keyof typeof NATIVE_PACKAGES;

interface NativeBackend {
  readonly isUsingGpuDevice: boolean;
  readonly binding: Readonly<Record<`TF_${"ATTR_TYPE" | "ATTR_BOOL" | "ATTR_FLOAT" | "FLOAT"}`, number>>;
  executeMultipleOutputs(op: string, attributes: object[], inputs: Tensor[], outputs: number): Tensor[];
}

/** Where `installBackend` puts a native backend. It outlives any one project's `node_modules`. */
export const backendFolder = (name: NativeBackendName) =>
  resolve(process.env.WOODCHUCK_HOME || join(homedir(), ".woodchuck"), name);

let loaded: NativeBackendName | undefined;

export function loadNativeTensorflow(name: NativeBackendName): NativeRuntime {
  const path = locate(name);
  // Both packages register a backend of one name, and the first would answer for the second.
  if ((loaded ?? name) !== name)
    throw new BackendError(`${name} cannot load in a process that has loaded ${loaded}`);
  const tf = load(name, path);
  loaded = name;
  const native = tf.findBackend("tensorflow") as unknown as NativeBackend;
  if (name === "tensorflow-gpu" && !native.isUsingGpuDevice) {
    throw new BackendError(
      "tensorflow-gpu found no GPU; it needs an NVIDIA driver, and CUDA 11.2 and cuDNN 8.1 on the library path",
    );
  }
  const { TF_ATTR_TYPE, TF_ATTR_BOOL, TF_ATTR_FLOAT, TF_FLOAT } = native.binding;
  const run: NativeRuntime["run"] = (op, inputs, outputs = 1, attributes = {}) => {
    const typed = Object.entries(attributes).map(([name, value]) => ({
      name,
      type: typeof value === "boolean" ? TF_ATTR_BOOL : TF_ATTR_FLOAT,
      value,
    }));
    const floats = { name: "T", type: TF_ATTR_TYPE, value: TF_FLOAT };
    return native.executeMultipleOutputs(op, [floats, ...typed], inputs, outputs);
  };
  return {
    tf,
    backend: "tensorflow",
    run,
    writeRowsInPlace: (table, rows, values) => run("InplaceUpdate", [table, rows, values])[0],
  };
}

function locate(name: NativeBackendName): string {
  try {
    return requireHere.resolve(NATIVE_PACKAGES[name], {
      paths: [backendFolder(name), requireHere.resolve("#platform")],
    });
  } catch (error) {
    const needs = name === "tensorflow-gpu" ? ", which needs CUDA 11.2 and cuDNN 8.1" : "";
    throw new BackendError(`${name} is not installed; run "woodchuck install ${name}"${needs}`, {
      cause: error,
    });
  }
}

function load(name: NativeBackendName, path: string): Tfjs {
  // tfjs-node calls two functions that Node 23 removed.
  const util = requireHere("node:util") as Record<string, unknown>;
  util.isNullOrUndefined ??= (value: unknown) => value === null || value === undefined;
  util.isArray ??= Array.isArray;
  process.env.TF_CPP_MIN_LOG_LEVEL ??= "3";
  try {
    const tf = requireHere(path) as Tfjs;
    void tf.setBackend("tensorflow");
    // A binding can load and still fail at its first op.
    tf.tidy(() => void tf.add(1, 1).dataSync());
    return tf;
  } catch (error) {
    const cause = messageOf(error).split("\n")[0].trim();
    throw new BackendError(`${name} does not load (${cause}); run "woodchuck install ${name}"`, {
      cause: error,
    });
  }
}
