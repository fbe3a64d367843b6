import { option, OptionError, quote } from "@woodchuck/core";

const MIN_MEMORY_MB = 256;

export const memoryOptions = /* @__PURE__ */ (() => ({
  memory: option.text("the most memory to train in, such as 500M or 4G (default: 1.5G)"),
  tempFolder: option.text("where what does not fit in memory goes (default: the system's temporary folder)"),
}))();

export function memoryBytes({ memory }: { memory?: string }): number | undefined {
  if (memory === undefined) return undefined;
  const match = /^(\d+(?:\.\d+)?) ?([MGT])(?:i?B)?$/i.exec(memory.trim());
  const megabytes = match ? Number(match[1]) * 1024 ** "MGT".indexOf(match[2].toUpperCase()) : 0;
  if (megabytes < MIN_MEMORY_MB || megabytes > 2 ** 30)
    throw new OptionError(
      `\`memory\` must be a size such as 4G, and at least ${MIN_MEMORY_MB}M, not ${quote(memory)}`,
    );
  return megabytes * 2 ** 20;
}
