import { execFile } from "node:child_process";
import { existsSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";
import { contentOf, filesNamedIn, MODELS } from "./fixtures";
import { ROOT } from "./pages";

/** `npx` could ask the registry for a command, and Graphviz need not be installed. */
const STAND_INS = 'npx() { "$@"; }; dot() { cat; }';

/** Someone who follows a page, in a project of their own that has Woodchuck installed. */
export class Reader {
  constructor(folder, signal) {
    Object.assign(this, { folder, signal });
    mkdirSync(folder, { recursive: true });
    symlinkSync(join(ROOT, "node_modules"), join(folder, "node_modules"));
  }

  write(name, content) {
    mkdirSync(dirname(join(this.folder, name)), { recursive: true });
    writeFileSync(join(this.folder, name), content);
  }

  /** Makes the files that code reads, unless an earlier block left them or the code writes them first. */
  async provideFor(code) {
    for (const name of filesNamedIn(code)) {
      const isOutput = /(-o|>|saveModel\(.*,) "?$/.test(code.slice(0, code.indexOf(name)));
      if (isOutput || existsSync(join(this.folder, name))) continue;
      if (name in MODELS) await this.shell(`woodchuck train ${MODELS[name]} -o ${name}`);
      const file = name.endsWith("/") ? `${name}first.txt` : name;
      const content = contentOf(file);
      if (content) this.write(file, content);
      if (name.endsWith(".yaml")) await this.provideFor(content);
    }
  }

  /** What a script prints. It rejects, with the script's standard error, if any command fails. */
  async shell(script) {
    await this.provideFor(script);
    const env = { ...process.env, PATH: join(ROOT, "node_modules/.bin") + delimiter + process.env.PATH };
    const running = promisify(execFile)("bash", ["-euo", "pipefail", "-c", `${STAND_INS}\n${script}`], {
      cwd: this.folder,
      env,
      signal: this.signal,
    });
    running.child.stdin.end();
    return (await running).stdout;
  }
}
