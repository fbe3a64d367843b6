import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm, symlink, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { BackendError, OptionError } from "@woodchuck/core";
import { backendFolder, NATIVE_PACKAGES, type NativeBackendName } from "./tensorflow";

const VERSION = "4.22.0";

export interface InstallOptions {
  /** A folder with libtensorflow's `lib` and `include`, to build against instead of downloading it. */
  libtensorflow?: string;
  /** Receives what npm and the compiler print. */
  onOutput?: (text: string) => void;
}

/** Installs a native backend with npm, and returns its folder. If that fails, an earlier install stays. */
export async function installBackend(
  name: NativeBackendName,
  { libtensorflow, onOutput }: InstallOptions = {},
): Promise<string> {
  if (libtensorflow !== undefined && !existsSync(join(libtensorflow, "include/tensorflow/c/c_api.h"))) {
    throw new OptionError(
      `\`libtensorflow\` must be a folder with lib and include/tensorflow in it, and ${libtensorflow} is not`,
    );
  }
  const folder = backendFolder(name);
  await mkdir(dirname(folder), { recursive: true });
  const staging = await mkdtemp(`${folder}-`);
  const packageFolder = join(staging, "node_modules", NATIVE_PACKAGES[name]);
  const run = async (command: string, remedy: string) => {
    const child = spawn(command, { cwd: staging, shell: true, stdio: ["ignore", "pipe", "pipe"] });
    for (const stream of [child.stdout, child.stderr])
      stream.setEncoding("utf8").on("data", (text: string) => onOutput?.(text));
    const [status] = (await once(child, "close")) as [number | null];
    if (status !== 0) throw new BackendError(`installing ${name} failed; ${remedy}`);
  };
  try {
    await writeFile(
      join(staging, "package.json"),
      JSON.stringify({ private: true, dependencies: { [NATIVE_PACKAGES[name]]: VERSION } }),
    );
    await run(
      "npm install --prefix . --ignore-scripts --no-audit --no-fund --loglevel error",
      "check that npm can reach its registry",
    );
    const inPackage = `npm explore --prefix . ${NATIVE_PACKAGES[name]} --`;
    if (libtensorflow === undefined) {
      await run(
        `${inPackage} npm run install`,
        "where its download is blocked, set `libtensorflow` to a local copy of that library",
      );
    } else {
      await mkdir(join(packageFolder, "deps"));
      for (const part of ["lib", "include"])
        await symlink(resolve(libtensorflow, part), join(packageFolder, "deps", part), "junction");
      // The package's own install script accepts one version of the library only.
      await run(
        `${inPackage} node-pre-gyp rebuild --build-from-source --loglevel error`,
        "the build needs a C++ compiler, make and node-gyp's other tools",
      );
    }
    await rm(folder, { recursive: true, force: true });
    await rename(staging, folder);
    return folder;
  } finally {
    await rm(staging, { recursive: true, force: true });
  }
}
