#!/usr/bin/env node
import module from "node:module";

// From Node 22 on, this spares later starts the compiling.
module.enableCompileCache?.();
await import("../dist/main.js");
