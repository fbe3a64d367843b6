import type { Controls, Example, Source } from "@woodchuck/core";
import type { Epoch } from "../experiment/run-folder";
import type { Kind } from "../kinds";
import type { AnyModel } from "../models";
import { grouped } from "../terminal/output";
import type { TrainingData } from "../training";
import { DevData } from "./dev-data";
import { LabelSample } from "./families/label-features";
import { TextSample } from "./families/text-sample";
import { SHOWN_LINES } from "./families/tokenizer";
import { modelPage, portraitOf } from "./model-page";
import type { Page, Section } from "./page/page";
import { code, explained, warning } from "./page/parts";
import { fileName } from "./page/text";

/** Follows `train`, keeping its epochs and some of its data, and then makes its page. */
export class TrainingReport {
  private readonly epochs: Epoch[] = [];
  private readonly examples = new LabelSample();
  private readonly lines = new TextSample(SHOWN_LINES);
  private dev: DevData | undefined;

  constructor(
    private readonly kind: Kind,
    private readonly paths: readonly string[],
    private readonly devPath: string | undefined,
  ) {}

  following({ onProgress }: Controls): Controls {
    return {
      onProgress: (event) => {
        if (event.type === "epoch") this.epochs.push(event);
        onProgress?.(event);
      },
    };
  }

  /** The same data, which is still read only once. */
  readonly watching = ({ data, dev }: TrainingData): TrainingData => {
    const kept = (this.dev = dev && new DevData(dev));
    async function* again(from: DevData) {
      yield* await from.read();
    }
    return { data: this.sampled(data), dev: kept && again(kept) };
  };

  private async *sampled(data: Source<unknown>): AsyncGenerator<unknown> {
    const { family } = this.kind;
    for await (const item of data) {
      yield item;
      // Not sooner, as the dev data is read by the columns that were found in the training data.
      await this.dev?.read();
      this.dev?.meet(item);
      if (family === "classifier") this.examples.add(item as Example);
      if (family === "tokenizer") this.lines.add(item as string);
    }
  }

  async page(model: AnyModel, path: string, controls: Controls): Promise<Page> {
    const { dev, devPath, epochs, paths, examples, lines } = this;
    const portrait = portraitOf(model, { examples, lines });
    const others = paths.length > 3 ? ` and ${grouped(paths.length - 3)} more` : "";
    const summary = `trained on ${paths.slice(0, 3).map(fileName).join(", ")}${others}`;
    if (!dev || devPath === undefined || !portrait.score)
      return modelPage(model, portrait, { path, summary, epochs, headline: this.withoutScores(path) });

    const items = await dev.read();
    const scores = await portrait.score(items, controls);
    for (const item of items) portrait.watch?.(item);
    const mostlyTrained = 2 * dev.alsoInTraining > dev.size;
    const body = [
      explained(
        `On ${fileName(devPath)}. Training could tune itself on this data, so expect a little less on a test set.`,
      ),
      portrait.headline(scores),
      dev.alsoInTraining > 0 &&
        warning([
          `Also in the training data: ${grouped(dev.alsoInTraining)} of the ${grouped(dev.size)} dev texts.`,
          mostlyTrained && " These scores do not show how the model does on new data.",
        ]),
    ];
    const title = mostlyTrained ? "Scores on data seen in training" : "Dev scores";
    return modelPage(model, portrait, { path, summary, epochs, scores, headline: { title, body } });
  }

  private withoutScores(path: string): Section {
    const evaluation = code(`woodchuck eval ${fileName(path)} <data> --report <html>`);
    const withDev = this.kind.takesDev && this.devPath === undefined && [", or train with ", code("--dev")];
    return {
      title: "No scores yet",
      body: explained([
        "The model was not scored on held-out data. For that, run ",
        evaluation,
        withDev,
        ".",
      ]),
    };
  }
}
