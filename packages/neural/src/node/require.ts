import { createRequire } from "node:module";

export const requireHere = createRequire(import.meta.url);
