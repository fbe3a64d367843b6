import { readFileSync } from "node:fs";
import { trainFflm, trainRnnlm } from "@woodchuck/neural";
import { headOf, isTiny, perSecond, perplexityOf, ptb, type Row, woodchuck } from "./gpu-rows";

const SAMPLE_MS = isTiny ? 300 : 3000;

/** Tokens a second on all cores, over the start of a run that would take minutes. */
async function cpuRate(train: typeof trainFflm | typeof trainRnnlm, path: string): Promise<number> {
  const stop = new AbortController();
  const marks: { done: number; time: number }[] = [];
  await train([readFileSync(path, "utf8")], {
    backend: "wasm",
    tokenizer: "whitespace",
    minCount: 1,
    signal: stop.signal,
    onProgress(event) {
      if (event.type !== "progress" || event.stage !== "training" || event.done === 0) return;
      marks.push({ done: event.done, time: performance.now() });
      if (performance.now() - marks[0].time > SAMPLE_MS) stop.abort();
    },
  }).catch((error: unknown) => {
    if (!stop.signal.aborted) throw error;
  });
  const [first, last] = [marks[0], marks[marks.length - 1]];
  return (1000 * (last.done - first.done)) / (last.time - first.time);
}

/** The other kinds with their default settings, beside the CPU. */
export async function* defaultRows(): AsyncGenerator<Row> {
  const [train, test] = ["train", "test"].map(ptb);
  for (const [kind, trainer] of Object.entries({ rnnlm: trainRnnlm, fflm: trainFflm })) {
    const flags = `--tokenizer whitespace --min-count 1 -q${isTiny ? " --epochs 2" : ""}`;
    const { seconds } = woodchuck(`train ${kind} ${train} -o default.wck ${flags}`);
    const { training, datasheet } = JSON.parse(woodchuck("inspect default.wck --json").stdout) as {
      training: { backend: string; epochs: number };
      datasheet: { tokens: number; sentences: number };
    };
    const rate = (training.epochs * (datasheet.tokens + datasheet.sentences)) / seconds;
    const [name, speed] = [`${kind}, ptb, defaults`, `${perSecond(rate, "tokens")} of the whole command`];
    yield [name, `auto: ${training.backend}`, speed, seconds.toFixed(1), perplexityOf("default.wck", test)];
    yield [name, "wasm", perSecond(await cpuRate(trainer, train), "tokens"), "", ""];
  }

  const examples = isTiny ? headOf("banking77.csv", 200) : "banking77.csv";
  for (const kind of ["logreg", "mlp"]) {
    for (const backend of ["webgpu", "wasm"]) {
      const { seconds } = woodchuck(`train ${kind} ${examples} -o default.wck -q --backend ${backend}`);
      yield [`${kind}, Banking77, defaults`, backend, "", seconds.toFixed(2), ""];
    }
  }
}
