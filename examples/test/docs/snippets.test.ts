import { scratchFolder } from "#testing";
import { expect, test } from "vitest";
import { blocksOf, pages } from "./pages";
import { Reader } from "./reader";
import { checkedModule, consoleSession, shellSession } from "./stated-results";

const scratch = scratchFolder();

/** The blocks that are not run, by what they need. */
const CANNOT_RUN = {
  "an installation or a checkout": /^(npm|micromamba|woodchuck install) /m,
  "a GPU": /--backend webgpu|gpu\.mjs/,
  Redis: /--queue|woodchuck worker|rediss?:\/\//,
  "a web server": /\bfetch\(/,
};

async function runSession(reader, { script, outputs }) {
  const printed = `\n${await reader.shell(script)}`;
  for (const output of outputs) expect(printed).toContain(`\n${output}\n`);
}

const runners = {
  sh: (reader, code) => runSession(reader, shellSession(code)),
  console: (reader, code) => runSession(reader, consoleSession(code)),
  async ts(reader, code) {
    await reader.provideFor(code);
    reader.write("snippet.mjs", checkedModule(code));
    await reader.shell("node snippet.mjs");
  },
  async yaml(reader, code) {
    await reader.provideFor(code);
    reader.write("snippet.yaml", code);
    await reader.shell("woodchuck run snippet.yaml --dry-run");
  },
};

const canRun = ({ language, code }) =>
  language in runners && !Object.values(CANNOT_RUN).some((need) => need.test(code));

// A page's blocks run in order and share their files, but no variables: each must work when copied alone.
for (const page of pages) {
  const blocks = blocksOf(page);
  if (!blocks.some(canRun)) continue;
  test.concurrent(page, { timeout: 300_000 }, async ({ expect, signal }) => {
    const reader = new Reader(scratch.path(page), signal);
    for (const { file, code } of blocks) if (file) reader.write(file, `${code}\n`);
    const failures = [];
    for (const { language, code } of blocks.filter(canRun))
      await runners[language](reader, code).catch((error) =>
        failures.push(`${code}\n\n${error.stderr || error.message}`),
      );
    expect(failures.join("\n\n")).toBe("");
  });
}

test("a wrong result in a comment, a missing import and a failing command are caught", async () => {
  const reader = new Reader(scratch.path("wrong"));
  await expect(runners.ts(reader, "[1 + 1]; // [3]")).rejects.toThrow("AssertionError");
  await expect(runners.ts(reader, "[1 + 1];\n// [3]")).rejects.toThrow("AssertionError");
  await expect(runners.ts(reader, 'stem("ponies");')).rejects.toThrow("stem is not defined");
  await expect(runners.sh(reader, "expr 1 + 11  # 2")).rejects.toThrow("to contain");
  await expect(runners.console(reader, "$ echo one\ntwo")).rejects.toThrow("to contain");
  await expect(runners.sh(reader, "false | cat\ntrue")).rejects.toThrow("Command failed");
});
