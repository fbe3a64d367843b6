import { defineConfig } from "tsup";

export default defineConfig({
  entry: {
    main: "src/main.ts",
    "predict-worker": "src/prediction/worker.ts",
    "trial-process": "src/experiment/trial-process.ts",
  },
  format: "esm",
  target: "es2023",
  removeNodeProtocol: false,
  clean: true,
});
