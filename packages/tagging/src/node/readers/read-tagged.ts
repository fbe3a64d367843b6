import { DataError, OptionError, quote, type TaggedSentence } from "@woodchuck/core";
import {
  displayName,
  listFiles,
  oneByOne,
  type Preview,
  previewText,
  readPlainLines,
} from "@woodchuck/core/node";
import { filled, formatOf } from "./format";
import { type Layout, layoutOf } from "./layout";
import { type ReaderSettings, readerSettings, settingsFor, type TaggedReaderOptions } from "./options";
import { readRecords } from "./records";
import { RowParser, type RowSentence } from "./rows";
import { parseSlashed } from "./slash";

/** Streams the tagged sentences of files and folders, in the format that each file's content shows. */
export function readTagged(
  paths: string | readonly string[],
  options: TaggedReaderOptions = {},
): AsyncIterableIterator<TaggedSentence> {
  async function* batches() {
    const settings = readerSettings(options);
    for (const path of [paths].flat()) {
      let empty = true;
      const said = new Set<string>();
      const files = await listFiles([path]);
      for (const file of files) {
        // The files of a folder are mostly alike, and each would say the same.
        const note = (message: string) => {
          const gist = message.replaceAll(file, "");
          if (!said.has(gist)) settings.note(message);
          said.add(gist);
        };
        for await (const sentences of readFile(file, await previewText(file, settings), {
          ...settings,
          note,
        })) {
          empty &&= sentences.length === 0;
          yield sentences;
        }
      }
      if (empty) throw new DataError(`${displayName(path)} has no tagged sentences`);
    }
  }
  return oneByOne(batches());
}

/** Streams the sentences of a file that has been opened, in batches. */
export async function* readFile(
  path: string,
  preview: Preview,
  given: ReaderSettings,
): AsyncGenerator<TaggedSentence[], void> {
  if (filled(preview.lines).length === 0 && preview.lines.length < 2 ** 15) return;
  const format = given.format === "auto" ? formatOf(path, preview.lines) : given.format;
  const settings = settingsFor(format, given);
  if (format === "json") return yield* readRecords(path, preview, settings);
  const name = displayName(path);
  const batches = readPlainLines(path, { ...settings, bytes: preview.bytes });
  if (format === "slash") return yield* readSlashed(name, batches, settings);
  yield* readRows(name, batches, layoutOf(name, preview.lines, format === "conllu", settings), settings);
}

async function* readSlashed(name: string, batches: AsyncIterable<string[]>, settings: ReaderSettings) {
  const flag = (["wordColumn", "tagColumn", "featureColumns"] as const).find((key) => settings[key]?.length);
  if (flag) throw new OptionError(`\`${flag}\` does not apply to ${name}, which has word/TAG lines`);
  let line = 0;
  const where = () => `${name}, line ${line}`;
  for await (const lines of batches)
    yield lines.flatMap((text) => (line++, text.trim() === "" ? [] : [parseSlashed(text, where)]));
}

async function* readRows(
  name: string,
  batches: AsyncIterable<string[]>,
  layout: Layout,
  { note }: ReaderSettings,
) {
  const { names, word, tag = 0, features, conllu, hasHeader } = layout;
  const column = (at: number) =>
    conllu ? names[at].toUpperCase() : `column ${hasHeader ? quote(names[at]) : names[at]}`;
  const more = features.length > 0 ? `, features from ${features.map(column).join(" and ")}` : "";
  note(`${name}: words from ${column(word)}, tags from ${column(tag)}${more}`);

  // An underscore is CoNLL-U's "not given", except where a word can have nothing to give.
  const marksMissing = conllu && ["upos", "xpos", "deprel"].includes(names[tag]);
  let [tagged, untagged, firstUntagged] = [0, 0, 0];
  const checked = (sentences: RowSentence[]) =>
    sentences.filter(({ tags, lines }) => {
      const isUntagged = marksMissing && tags.every((given) => given === "_");
      if (isUntagged && untagged++ === 0) firstUntagged = lines[0];
      if (!isUntagged) tagged++;
      return !isUntagged;
    });
  const parser = new RowParser(name, layout);
  for await (const lines of batches) yield checked(parser.read(lines));
  yield checked(parser.end());
  if (untagged === 0) return;
  if (tagged === 0)
    throw new DataError(`${name} has no tags in ${column(tag)}; set \`tagColumn\` to a column that has`);
  note(`${name}: left out ${untagged} sentences with no ${column(tag)}, the first on line ${firstUntagged}`);
}
