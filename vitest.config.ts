import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const fromRoot = (path: string) => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  resolve: {
    alias: {
      "#testing": fromRoot("tools/testing.ts"),
      "#chromium": fromRoot("tools/chromium.ts"),
      "#crc32": fromRoot("packages/core/src/node/crc32.ts"),
      "#platform": fromRoot("packages/neural/src/platform/node.ts"),
      "#workspace": fromRoot("packages/classic/src/workspace/node/workspace.ts"),
      "#crf-threads": fromRoot("packages/tagging/src/crf/node/threads.ts"),
      "#text-runtime": fromRoot("packages/text/src/runtime/node/runtime.ts"),
    },
  },
  test: {
    include: ["{src,test}/**/*.test.ts"],
    setupFiles: [fromRoot("tools/test-setup.ts")],
    testTimeout: 60_000,
  },
});
