import { spawnSync } from "node:child_process";
import { availableParallelism, totalmem } from "node:os";
import { type BackendName, backendNames, checkBackend } from "@woodchuck/neural";
import { Argument, type Command } from "commander";
import { type OutputFlags, withExample } from "../flags";
import { aligned, printReport } from "../terminal/output";

type Status = Awaited<ReturnType<typeof checkBackend>>;

export default function define(command: Command): void {
  command
    .addArgument(
      new Argument("[backend]", "check only this one, and fail if it does not work").choices(backendNames),
    )
    .option("--json", "print the result as JSON")
    .action(async (only: BackendName | undefined, flags: OutputFlags) => {
      const statuses = only
        ? [[only, await checkBackend(only)] as const]
        : backendNames.map((name) => [name, checkApart(name)] as const);
      const system = {
        node: process.version,
        platform: `${process.platform}-${process.arch}`,
        cores: availableParallelism(),
        memory: totalmem(),
      };
      const lines = [
        `Node ${system.node} on ${system.platform}, ${system.cores} cores, ${(system.memory / 2 ** 30).toFixed(1)} GiB`,
        "",
        ...aligned(
          statuses.map(([name, { available, detail }]) => [name, available ? "ready" : "missing", detail]),
        ),
      ];
      await printReport({ json: { ...system, backends: Object.fromEntries(statuses) }, lines }, flags.json);
      if (only && !statuses[0][1].available) process.exitCode = 1;
    });
  withExample(command, "woodchuck doctor");
}

/** Native libraries can clash or crash as they load, so each backend gets its own process. */
function checkApart(name: BackendName): Status {
  const { stdout, status, signal } = spawnSync(
    process.execPath,
    [process.argv[1], "doctor", name, "--json"],
    { encoding: "utf8" },
  );
  const report = stdout.split("\n").find((line) => line.startsWith("{"));
  if (!report)
    return {
      available: false,
      detail: `${name} crashed as it loaded (${signal ?? `exit status ${status}`})`,
    };
  return (JSON.parse(report) as { backends: Record<BackendName, Status> }).backends[name];
}
