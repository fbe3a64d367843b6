import type { AnyModel } from "../models";
import { modelPage, portraitOf } from "./model-page";
import type { Page } from "./page/page";
import { explained } from "./page/parts";
import { fileName } from "./page/text";

/** Follows `eval` as it reads the test data, and then makes its page. */
export function followEvaluation(model: AnyModel, modelPath: string, dataPath: string) {
  const portrait = portraitOf(model);
  return {
    /** Only for the families that take the option. */
    watching: portrait.watch && { watch: (item: unknown) => portrait.watch?.(item) },
    page(scores: object): Page {
      const data = fileName(dataPath);
      const checked = "overlap" in scores && scores.overlap !== undefined;
      const caveat =
        !checked &&
        explained("These scores hold for new data only if the model was not trained or tuned on this.");
      return modelPage(model, portrait, {
        path: modelPath,
        summary: `scored on ${data}`,
        headline: { title: "Scores", body: [portrait.headline(scores), caveat] },
        scores,
      });
    },
  };
}
