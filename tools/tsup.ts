import { defineConfig } from "tsup";
import { buildModules } from "./modules";

/**
 * Builds a library as ESM and CommonJS. Entries named `index` and `node` are public and get types.
 * `index` and those ending in `-web` also run outside Node.
 */
export function library(entry: Record<string, string>) {
  const publicEntries = Object.entries(entry).filter(([name]) => name === "index" || name === "node");
  const portable = Object.keys(entry).filter((name) => name === "index" || name.endsWith("-web"));
  return defineConfig({
    entry,
    format: ["esm", "cjs"],
    target: "es2023",
    dts: { entry: Object.fromEntries(publicEntries) },
    // Shared chunks give each class one identity across entries, so `instanceof` holds.
    splitting: true,
    shims: true,
    // tsup would bundle an optional dependency.
    external: [/^#/, "webgpu"],
    removeNodeProtocol: false,
    clean: true,
    onSuccess: () => buildModules(portable.map((name) => entry[name])),
  });
}
