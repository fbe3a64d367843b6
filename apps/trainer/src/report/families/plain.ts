import { grouped, percent } from "../../terminal/output";
import { type Tile, tiles } from "../page/parts";
import { figure, spaced } from "../page/text";
import type { Portrait } from "./portrait";

const RATE = /(?:accuracy|rate|precision|recall|f1|coverage)$/i;

/** A score as its name suggests: a rate, or else a plain number. */
export const scoreText = (name: string, value: number) =>
  RATE.test(name) ? percent(value) : Number.isInteger(value) ? grouped(value) : figure(value);

/** For a family whose scores are a few numbers. */
export const plainPortrait = (): Portrait<never, object> => ({
  headline: (scores) =>
    tiles(
      ...Object.entries(scores).map(
        ([name, value]): Tile | false => typeof value === "number" && [spaced(name), scoreText(name, value)],
      ),
    ),
  sections: () => [],
});
