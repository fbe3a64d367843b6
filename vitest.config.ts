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
      "#snowball": fromRoot("packages/text/src/stems/node/library.ts"),
    },
  },
  test: {
    include: ["{src,test}/**/*.test.ts"],
    setupFiles: [fromRoot("tools/test-setup.ts")],
    testTimeout: 60_000,
  },
});
