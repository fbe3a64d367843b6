import { type EncodeOptions, OptionError } from "@woodchuck/core";
import type { BpeSettings } from "../definition";

/** Which of a text's tokens are kept, and the ids that go before and after them. */
export interface Layout {
  readonly before: readonly number[];
  readonly first: number;
  readonly last: number;
  readonly after: readonly number[];
}

/** Truncates a text of `count` tokens, puts the template around it, and pads it, as `options` ask. */
export function layoutOf(count: number, settings: BpeSettings, options: EncodeOptions): Layout {
  const { before, after } = options.template === false ? { before: [], after: [] } : settings;
  const whole = { before, first: 0, last: count, after };
  const layout = options.truncate ? truncated(whole, settings) : whole;
  return options.pad ? padded(layout, settings) : layout;
}

export const lengthOf = ({ before, first, last, after }: Layout) =>
  before.length + last - first + after.length;

function truncated(layout: Layout, { truncation }: BpeSettings): Layout {
  if (!truncation) throw new OptionError("`truncate` needs a tokenizer.json that sets truncation");
  const excess = Math.min(lengthOf(layout) - truncation.max_length, layout.last);
  if (excess <= 0) return layout;
  if (truncation.strategy === "OnlySecond")
    throw new OptionError("`truncate` cannot follow the strategy OnlySecond, which is for pairs of texts");
  return truncation.direction === "Left"
    ? { ...layout, first: excess }
    : { ...layout, last: layout.last - excess };
}

function padded(layout: Layout, { padding }: BpeSettings): Layout {
  if (!padding) throw new OptionError("`pad` needs a tokenizer.json that sets padding");
  const length = lengthOf(layout);
  const step = padding.pad_to_multiple_of || 1;
  const wanted =
    step * Math.ceil((padding.strategy === "BatchLongest" ? length : padding.strategy.Fixed) / step);
  const filling = new Array<number>(Math.max(wanted - length, 0)).fill(padding.pad_id);
  return padding.direction === "Left"
    ? { ...layout, before: filling.concat(layout.before) }
    : { ...layout, after: layout.after.concat(filling) };
}
