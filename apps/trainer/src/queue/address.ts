import { OptionError } from "@woodchuck/core";

/** Unlike a flag, it does not show a password in the list of processes. */
export const QUEUE_VARIABLE = "WOODCHUCK_QUEUE";

export interface Address {
  readonly host: string;
  readonly port: number;
  readonly db: number;
  readonly username?: string;
  readonly password?: string;
  readonly secure: boolean;
  /** For messages: without the user and password. */
  readonly shown: string;
}

/** The address that the flag gives, or else the environment. `false` is `--no-queue`. */
export function chosenAddress(flag: string | false | undefined): Address | undefined {
  if (flag === false) return undefined;
  if (flag !== undefined) return parseAddress(flag, "`queue`");
  const variable = process.env[QUEUE_VARIABLE];
  return variable ? parseAddress(variable, QUEUE_VARIABLE) : undefined;
}

export function parseAddress(text: string, source: string): Address {
  // Any part of a malformed address may be the password, so none is repeated.
  const malformed = new OptionError(
    `${source} must have the form redis://[[user]:password@]host[:port][/database], or rediss:// for TLS; ` +
      "in a password, write / ? # % as %2F %3F %23 %25",
  );
  if (!URL.canParse(text)) throw malformed;
  const { protocol, hostname, port, pathname, search, hash, username, password } = new URL(text);
  if (!/^rediss?:$/.test(protocol) || !hostname || !/^\/?\d{0,9}$/.test(pathname) || search || hash)
    throw malformed;
  const decoded = (part: string) => {
    try {
      return decodeURIComponent(part) || undefined;
    } catch {
      throw malformed;
    }
  };
  const portNumber = Number(port || 6379);
  return {
    host: hostname.replace(/^\[|\]$/g, ""),
    port: portNumber,
    db: Number(pathname.slice(1)),
    username: decoded(username),
    password: decoded(password),
    secure: protocol === "rediss:",
    shown: `${hostname}:${portNumber}`,
  };
}
