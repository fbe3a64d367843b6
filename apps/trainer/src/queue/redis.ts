import { isIP } from "node:net";
import { messageOf, WoodchuckError } from "@woodchuck/core";
import { Redis } from "ioredis";
import type { Address } from "./address";
import { TIMES, within } from "./times";

/** Redis cannot be used, or a worker cannot serve this experiment. */
export class QueueError extends WoodchuckError {
  override name = "QueueError";
}

/** Tells the user something that is no failure. */
export type Note = (message: string) => void;

const CAUSES: [RegExp, string][] = [
  [/ECONNREFUSED/, "nothing listens there"],
  [/ENOTFOUND|EAI_AGAIN/, "no host has that name"],
  [/ETIMEDOUT/, "it does not answer"],
  [/WRONGPASS|invalid password/, "the user or password is wrong"],
  [/NOAUTH/, "it needs a password, as in redis://:password@host"],
  [/Protocol error/, "what answers there is not Redis"],
  [/ECONNRESET|EPIPE|Connection is closed/, "it closed the connection; if it needs TLS, use rediss://"],
];

export function redisError({ shown, password }: Address, error: unknown): QueueError {
  if (error instanceof QueueError) return error;
  const [message] = messageOf(error).split("\n");
  // When a host has several addresses, the error has a code and no message.
  const told = `${(error as NodeJS.ErrnoException).code} ${message}`;
  const known = CAUSES.find(([pattern]) => pattern.test(told))?.[1];
  // Redis repeats the start of a command that it does not know, and that can be the password.
  const other = message.replace(/, with args beginning.*/, "");
  const cause = known ?? (password ? other.replaceAll(password, "***") : other);
  return new QueueError(`cannot use Redis at ${shown}: ${cause}`);
}

/** Fails at the first fault. Once it is made, a connection that breaks is made again, and commands wait for it. */
export async function connect(address: Address): Promise<Redis> {
  const { host, port, db, username, password, secure } = address;
  const redis = new Redis({
    host,
    port,
    db,
    username,
    password,
    tls: secure ? { servername: isIP(host) ? undefined : host } : undefined,
    protocol: 2,
    lazyConnect: true,
    maxRetriesPerRequest: null,
    retryStrategy: () => TIMES.reconnect,
    socketTimeout: TIMES.silence,
    disconnectTimeout: 0,
  });
  const fault = new Promise<never>((_, reject) => redis.on("error", reject));
  try {
    const answered = Promise.race([fault, redis.connect().then(() => redis.ping())]);
    if (!(await within(TIMES.connect, answered))) throw new Error("ETIMEDOUT");
    return redis;
  } catch (error) {
    redis.disconnect();
    throw redisError(address, error);
  }
}
