export { installBackend, type InstallOptions } from "./node/install";
