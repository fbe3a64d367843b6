import { relative, dirname } from "node:path";
import { build, type Plugin } from "esbuild";

/** Leaves each import of the package's own files as an import, of the file that it compiles to. */
const keepApart = (resolved: Map<string, string>): Plugin => ({
  name: "keep-apart",
  setup({ onResolve }) {
    onResolve({ filter: /^\./ }, ({ path, importer, kind }) => {
      if (kind === "entry-point") return undefined;
      const from = relative(".", importer);
      const target = resolved.get(`${from} ${path}`) ?? path;
      return { path: `./${relative(dirname(from), target).replace(/\.ts$/, ".js")}`, external: true };
    });
  },
});

/**
 * Compiles `entries`, and each file that they reach, to a module of its own in `dist/modules`. A bundler can
 * then leave out whole files, while Node, which starts sooner on a few large ones, takes those in `dist`.
 */
export async function buildModules(entries: string[]): Promise<void> {
  const common = {
    bundle: true,
    format: "esm",
    target: "es2023",
    packages: "external",
    external: ["#*"],
    outbase: ".",
    outdir: "dist/modules",
  } satisfies Parameters<typeof build>[0];
  const { metafile } = await build({ ...common, entryPoints: entries, metafile: true, write: false });
  const resolved = new Map(
    Object.entries(metafile.inputs).flatMap(([file, { imports }]) =>
      imports.map(({ path, original }) => [`${file} ${original}`, path] as const),
    ),
  );
  await build({ ...common, entryPoints: Object.keys(metafile.inputs), plugins: [keepApart(resolved)] });
}
