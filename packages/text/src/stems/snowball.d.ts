// The type of `#snowball`. Bundlers read tsconfig's paths too, but pass over a declaration file.
export { loadSnowball } from "./library";
