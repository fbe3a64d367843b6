// The type of `#text-runtime`. Bundlers read tsconfig's paths too, but pass over a declaration file.
export { createWordKernel, loadSnowball } from "./web";
