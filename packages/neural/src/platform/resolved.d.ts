// The type of `#platform`. Pointing the path at a source file would make bundlers take that file.
import type { Platform } from "./platform";

export declare const platform: Platform;
