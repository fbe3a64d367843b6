export { loadTagger } from "./node/load";
export { readTagged } from "./node/readers/read-tagged";
