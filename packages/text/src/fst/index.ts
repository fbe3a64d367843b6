export { exportAtt, importAtt } from "./att";
export { compose } from "./compose";
export { determinize } from "./determinize";
export { type Fst, FstBuilder } from "./fst";
export { exportDot } from "./graphviz";
export { Lookup } from "./lookup";
export { minimize } from "./minimize";
export { closure, concatenate, invert, literal, union } from "./operations";
