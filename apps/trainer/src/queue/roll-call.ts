import { hostname } from "node:os";
import type { Redis } from "ioredis";
import * as v from "valibot";
import { version } from "../../package.json";
import type { Address } from "./address";
import { PREFIX } from "./job";
import type { Note } from "./redis";
import type { SharedFolder } from "./shared-folder";
import { TIMES, within } from "./times";

const KEY = `${PREFIX}:members`;

/** Other versions read and write this too, so it may gain fields but must not lose any. */
const memberSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ role: v.string(), name: v.string(), version: v.string(), id: v.string(), root: v.string() }),
);

export type Member = v.InferOutput<typeof memberSchema>;

/** Who is using this Redis. It only serves to explain a wait: no trial depends on it. */
export class RollCall {
  readonly self: Member;

  constructor(
    private readonly redis: Redis,
    private readonly address: Address,
    role: "run" | "worker",
    { id, root }: SharedFolder,
    private readonly note: Note,
  ) {
    this.self = { role, name: `${hostname()}:${process.pid}`, version, id, root };
  }

  /** Says that this process is here, and gives the members of the other role. It waits out an outage, and tells of it. */
  async call(signal: AbortSignal): Promise<Member[]> {
    const members = this.exchange();
    if (!(await within(3 * TIMES.beat, members, signal)) && !signal.aborted) {
      this.note(`Redis at ${this.address.shown} does not answer; waiting for it`);
      await members;
      this.note("Redis is back");
    }
    return (await members).filter(({ role }) => role !== this.self.role);
  }

  leave(): Promise<unknown> {
    return this.redis.zrem(KEY, JSON.stringify(this.self));
  }

  private async exchange(): Promise<Member[]> {
    const { redis } = this;
    // Redis's clock, since those of the machines may differ.
    const now = 1000 * Number((await redis.time())[0]);
    const [entries] = await Promise.all([
      redis.zrangebyscore(KEY, now - TIMES.lease, "+inf"),
      redis.zadd(KEY, now, JSON.stringify(this.self)),
      redis.zremrangebyscore(KEY, "-inf", now - TIMES.lease),
      redis.pexpire(KEY, TIMES.lease),
    ]);
    return entries.flatMap((entry) => {
      const { success, output } = v.safeParse(memberSchema, entry);
      return success ? [output] : [];
    });
  }
}

/** Says each thing once. */
export function withoutRepeats(note: Note): Note {
  const said = new Set<string>();
  return (message) => {
    if (!said.has(message)) note(message);
    said.add(message);
  };
}
