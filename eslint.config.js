import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import tseslint from "typescript-eslint";

/** The packages that each package may import. */
const layers = {
  core: [],
  text: ["core"],
  classic: ["core", "text"],
  neural: ["core", "text", "classic"],
  tagging: ["core", "text", "classic"],
};

const tests = ["**/*.test.ts", "**/test/**"];
const nodeOnly = ["**/node.ts", "**/node/**", ...tests];

function boundaries([name, allowed]) {
  const patterns = [
    {
      regex: `^woodchuck$|^@woodchuck/(?!(${allowed.join("|")})(/node)?$)`,
      message: `${name} may import: ${allowed.join(", ") || "no other package"}.`,
    },
    { regex: "^\\..*/(src|dist)/", message: "Import another package by its name." },
    ...(name === "neural" ? [] : [{ regex: "^@tensorflow/", message: "Only neural uses TensorFlow.js." }]),
  ];
  const portable = {
    regex: "^node:|/node(/|$)",
    message: "Node-only code belongs in node.ts or a node/ folder.",
  };
  const files = [`packages/${name}/src/**`];
  return [
    { files, rules: { "no-restricted-imports": ["error", { patterns }], "no-console": "error" } },
    {
      files,
      ignores: nodeOnly,
      rules: {
        "no-restricted-imports": ["error", { patterns: [...patterns, portable] }],
        "no-restricted-globals": ["error", "process", "Buffer"],
      },
    },
  ];
}

export default defineConfig(
  globalIgnores(["**/dist", "**/generated", "bench/work"]),
  js.configs.recommended,
  tseslint.configs.strict,
  { rules: { "@typescript-eslint/no-invalid-void-type": ["error", { allowAsThisParameter: true }] } },
  {
    files: ["**/src/**/*.ts", "examples/**/*.ts"],
    ignores: tests,
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
  },
  Object.entries(layers).flatMap(boundaries),
);
