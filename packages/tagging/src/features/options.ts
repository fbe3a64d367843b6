import { type Option, option, OptionError, type Resolved, type WordVectors } from "@woodchuck/core";
import * as v from "valibot";
import { parseTemplates, type Template } from "./templates";

export const taggerFeatureOptions = {
  templates: option.names("more feature templates, such as suffix2[-1] or lower[-1]+shape[0]"),
  defaultTemplates: option.flag(true, "use the built-in feature templates"),
  gazetteer: option.value<Readonly<Record<string, readonly string[]>>>(
    "lexicon",
    "a list of names whose matches become features",
    "an object with a list of strings for each category",
    (value) => !Array.isArray(value) && v.is(v.record(v.string(), v.array(v.string())), value),
  ),
  vectors: {
    ...option.value<WordVectors>(
      "code",
      "word vectors whose clusters become features",
      "word vectors",
      (value) => (value as WordVectors | null)?.family === "vectors",
    ),
    type: "text",
    family: "vectors",
  } satisfies Option<WordVectors | undefined>,
  minCount: option.integer(1, "drop features that the training data has fewer times than this", { min: 1 }),
};

export type FeatureSettings = Resolved<typeof taggerFeatureOptions>;

/** A trainer's settings as plain JSON for its provenance: a gazetteer is given by its categories. */
export function describeSettings(settings: Partial<FeatureSettings>): Record<string, unknown> {
  const { gazetteer } = settings;
  return {
    ...settings,
    ...(gazetteer && { gazetteer: Object.keys(gazetteer) }),
  };
}

const WORD_TEMPLATES = `
  word lower[-2..2] prefix1 prefix2 prefix3 prefix4 suffix1 suffix2 suffix3 suffix4 suffix5 grams3
  suffix3[-1] suffix3[1] shape[-2..2] longshape tags[-1..2] 
  lower[-1]+lower[0] lower[0]+lower[1]  shape[-1]+shape[0]+shape[1]`;

const LABEL_TEMPLATES = "tags[-1]+tags[0] tags[0]+tags[1]";

/** The words around a capital say more about a name than the tags that its words had elsewhere. */
const SPAN_TEMPLATES = "lower[-1]+shape[0] shape[0]+lower[1] lower[-2]+shape[-1] shape[1]+lower[2]";

const VECTOR_TEMPLATES = "clusters1[-1..1] clusters2[-1..1] clusters3[-1..1] clusters4";

const GAZETTEER_TEMPLATES = "gazetteer[-1..1]";

/** `@` stands for the column. */
const COLUMN_TEMPLATES =
  "@[-2..2] @[-2]+@[-1] @[-1]+@[0] @[0]+@[1] @[1]+@[2] @[-2]+@[-1]+@[0] @[-1]+@[0]+@[1] @[0]+@[1]+@[2]";

/** The templates that the settings ask for, on data with `columnCount` further columns. */
export function templatesFor(settings: FeatureSettings, columnCount: number, marksSpans = false): Template[] {
  const { vectors, gazetteer } = settings;
  // Of very many columns, each gets fewer templates, to leave room for the user's.
  const perColumn = columnCount <= 8 ? COLUMN_TEMPLATES : columnCount <= 40 ? "@[-1..1]" : "@";
  const columns = Array.from({ length: columnCount }, (_, at) =>
    perColumn.replaceAll("@", `column${at + 1}`),
  );
  const defaults = [
    WORD_TEMPLATES,
    marksSpans && columnCount === 0 ? SPAN_TEMPLATES : LABEL_TEMPLATES,
    vectors ? VECTOR_TEMPLATES : "",
    gazetteer ? GAZETTEER_TEMPLATES : "",
    ...columns,
  ];
  const own = [settings.templates ?? []].flat();
  const templates = parseTemplates(["bias", ...(settings.defaultTemplates ? defaults : []), ...own]);
  if (templates.length === 1)
    throw new OptionError("without `defaultTemplates`, `templates` must name at least one");
  for (const { name, kind, size } of templates.flat()) {
    const needs = (what: string) => new OptionError(`in \`templates\`, ${name} needs ${what}`);
    if (kind === "gazetteer" && !gazetteer) throw needs("`gazetteer`");
    if ((kind === "cluster" || kind === "clusters") && !vectors) throw needs("`vectors`");
    if (kind === "column" && size > columnCount)
      throw needs(
        `${size} feature column${size > 1 ? "s" : ""}, and the data has ${columnCount}; see \`featureColumns\``,
      );
  }
  return templates;
}
