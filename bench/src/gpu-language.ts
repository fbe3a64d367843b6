import { readFileSync } from "node:fs";
import type { Controls } from "@woodchuck/core";
import { trainFflm, trainRnnlm } from "@woodchuck/neural";
import { isTiny, output, perplexityOf, perSecond, ptb, type Row, woodchuck } from "./gpu-rows";

const TINY_UNITS = 16;
const sizeFlags = isTiny ? ["--units", String(TINY_UNITS)] : [];

const shared = {
  backend: "webgpu",
  tokenizer: "whitespace",
  minCount: 1,
  epochs: 2,
  ...(isTiny && { units: TINY_UNITS }),
} as const;

/** The models of the same names in pytorch_lm.py. */
const jobs = {
  small: (text: string, controls: Controls) =>
    trainRnnlm([text], { preset: "small", ...shared, ...controls }),
  medium: (text: string, controls: Controls) =>
    trainRnnlm([text], { preset: "medium", ...shared, ...controls }),
  fflm: (text: string, controls: Controls) =>
    trainFflm([text], {
      ...{ order: 5, dim: 128, units: 384, tied: false, batchSize: 512, dropout: 0 },
      ...({ softmax: "full", optimizer: "sgd", learningRate: 1, clip: 5 } as const),
      ...shared,
      ...controls,
    }),
};

/** Of the second epoch, as neither side's time includes compiling its kernels. */
async function ourRate(job: keyof typeof jobs, path: string): Promise<number> {
  const ends: number[] = [];
  const model = await jobs[job](readFileSync(path, "utf8"), {
    onProgress: ({ type }) => type === "epoch" && ends.push(performance.now()),
  });
  const { tokens, sentences } = model.provenance.datasheet;
  return (1000 * (Number(tokens) + Number(sentences))) / (ends[1] - ends[0]);
}

/** Nothing if it fails, which the host's Python or PyTorch says on standard error. */
function theirRate(args: string[]): number | undefined {
  try {
    const printed = output(process.env.PYTHON ?? "python3", ["pytorch_lm.py", ...args, ...sizeFlags]);
    return (JSON.parse(printed) as { tokensPerSecond: number }).tokensPerSecond;
  } catch {
    return undefined;
  }
}

export async function* languageRows(): AsyncGenerator<Row> {
  const [train, valid] = ["train", "valid"].map(ptb);
  const peers: Record<string, string[]> = isTiny
    ? { "PyTorch, CPU": [] }
    : { "PyTorch, eager": ["--device", "cuda"], "PyTorch, CUDA graph": ["--device", "cuda", "--graph"] };
  for (const job of ["small", "medium", "fflm"] as const) {
    const name = job === "fflm" ? "fflm, ptb" : `rnnlm ${job}, ptb`;
    const ours = await ourRate(job, train);
    yield [name, "webgpu", perSecond(ours, "tokens"), "", ""];
    for (const [peer, flags] of Object.entries(peers)) {
      const theirs = theirRate([
        train,
        valid,
        "--preset",
        job,
        "--batch-size",
        job === "fflm" ? "512" : "20",
        ...flags,
      ]);
      const speed =
        theirs && `${perSecond(theirs, "tokens")}; webgpu is ${(ours / theirs).toFixed(2)} times that`;
      yield [name, peer, speed || "did not run", "", ""];
    }
  }
}

export function* mediumRows(): Generator<Row> {
  const [train, valid, test] = ["train", "valid", "test"].map(ptb);
  const flags = [
    "--preset medium --backend webgpu --tokenizer whitespace --min-count 1 -q",
    ...sizeFlags,
  ].join(" ");
  const { seconds } = woodchuck(
    `train rnnlm ${train} --dev ${valid} -o medium.wck ${flags}${isTiny ? " --epochs 2" : ""}`,
  );
  yield ["rnnlm medium, ptb, all epochs", "webgpu", "", seconds.toFixed(1), perplexityOf("medium.wck", test)];
}
