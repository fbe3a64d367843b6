import { installBackend } from "@woodchuck/neural/node";
import { Argument, type Command } from "commander";
import { withExample } from "../flags";
import { print } from "../terminal/output";

export default function define(command: Command): void {
  command
    .addArgument(
      new Argument("<backend>", "the backend to install").choices(["tensorflow", "tensorflow-gpu"]),
    )
    .option(
      "--libtensorflow <folder>",
      "build against this copy (with lib and include) instead of downloading one",
    )
    .action(
      async (name: Parameters<typeof installBackend>[0], { libtensorflow }: { libtensorflow?: string }) => {
        const folder = await installBackend(name, {
          libtensorflow,
          onOutput: (text) => process.stderr.write(text),
        });
        await print([`installed ${name} in ${folder}`]);
      },
    );
  withExample(
    command,
    "woodchuck install tensorflow",
    "woodchuck install tensorflow --libtensorflow /usr/local",
  );
}
