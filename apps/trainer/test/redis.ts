import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { Redis } from "ioredis";
import { afterAll, expect, vi } from "vitest";
import { needs, scratchFolder } from "#testing";
import { BIN } from "./woodchuck";

export const hasRedis = () => needs("redis-server", spawnSync("redis-server", ["--version"]).status === 0);

export const PASSWORD = "open/sesame";

export const urlOf = (port: number, password = PASSWORD) =>
  `redis://:${encodeURIComponent(password)}@127.0.0.1:${port}`;

export const eventually = <Result>(check: () => Result | Promise<Result>) =>
  vi.waitFor(check, { timeout: 90_000, interval: 50 });

const { folder } = scratchFolder();
const started: ChildProcess[] = [];
const clients: Redis[] = [];
afterAll(() => {
  for (const client of clients) client.disconnect();
  for (const child of started) child.kill("SIGKILL");
});

/** A process that runs beside the test, and is killed after the test file at the latest. */
function launch(program: string, args: string[], env = {}) {
  const child = spawn(program, args, { cwd: folder, env: { ...process.env, WOODCHUCK_QUEUE: "", ...env } });
  started.push(child);
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const)
    child[name].setEncoding("utf8").on("data", (text: string) => (output[name] += text));
  // The streams close only when the processes that inherited them have ended too.
  const ended = once(child, "close").then(() => ({ ...output, status: child.exitCode }));
  return {
    pid: Number(child.pid),
    output,
    ended,
    says: (pattern: RegExp) => eventually(() => expect(output.stdout + output.stderr).toMatch(pattern)),
    stop: (signal: NodeJS.Signals) => (child.kill(signal), ended),
  };
}

export type Launched = ReturnType<typeof launch>;

export const start = (args: string[], env = {}) => launch(process.execPath, [BIN, ...args], env);

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

async function serve(port: number): Promise<Launched | undefined> {
  const settings = { bind: "127.0.0.1", port: String(port), save: "", requirepass: PASSWORD };
  const server = launch(
    "redis-server",
    Object.entries(settings).flatMap(([name, value]) => [`--${name}`, value]),
  );
  await server.says(/Ready to accept|already in use/);
  return server.output.stdout.includes("Ready to accept") ? server : undefined;
}

/** A Redis of the test's own, which keeps nothing over a restart. */
export async function startRedis() {
  const port = await freePort();
  let server = await serve(port);
  if (!server) throw new Error(`port ${port} was taken meanwhile`);
  const client = new Redis({ host: "127.0.0.1", port, password: PASSWORD, maxRetriesPerRequest: null });
  clients.push(client.on("error", () => undefined));
  return {
    port,
    url: urlOf(port),
    client,
    stop: () => server?.stop("SIGKILL"),
    restart: async () => void (server = await serve(port)),
    /** The keys of jobs, in whatever state. */
    jobs: async () => (await client.keys("woodchuck:*")).filter((key) => /:[0-9a-f]{16}$/.test(key)),
  };
}
