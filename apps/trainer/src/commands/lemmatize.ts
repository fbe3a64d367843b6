import { OptionError, pickOptions, quote } from "@woodchuck/core";
import { isConlluFile, readConllu, readTexts, STDIN, textReaderOptions } from "@woodchuck/core/node";
import {
  englishLemmatizer,
  splitClitics,
  tokenizerOptions,
  tokenize,
  type TokenizerName,
  UNIVERSAL_TAGS,
} from "@woodchuck/text";
import { loadLemmatizer } from "@woodchuck/text/node";
import { type Command, Option } from "commander";
import { lemmaLines, scoreLemmas, type Word } from "../families/lemmatizer";
import { addFlags, addOutputFlags, type OutputFlags, withExample } from "../flags";
import { print, printReport } from "../terminal/output";
import { withProgress } from "../terminal/progress";

interface Flags extends OutputFlags {
  model?: string;
  pos?: string;
  conllu?: boolean;
  score?: boolean;
  tokenizer: TokenizerName;
}

const LINES_PER_WRITE = 256;

export default function define(command: Command): void {
  command
    .argument("[file]", "text, a table with a text column, or a .conllu file; - is standard input", STDIN)
    .option("-m, --model <file>", 'a model from "woodchuck train lemmatizer" (default: built-in English)')
    .option("--pos <tag>", "the part of speech of every word, such as VERB")
    .option("--conllu", "read CoNLL-U whatever the file's name, and use its words and tags")
    .addOption(new Option("--score", "compare with the lemmas of a CoNLL-U file").conflicts("pos"))
    .action(run);
  addOutputFlags(command, "print JSON Lines, with the words and their offsets");
  addFlags(command, { tokenizer: tokenizerOptions.tokenizer });
  addFlags(command, textReaderOptions, "Reading the data:");
  withExample(
    command,
    'echo "the geese were hoping" | woodchuck lemmatize',
    "woodchuck lemmatize test.conllu --score",
  );
}

async function run(path: string, flags: Flags): Promise<void> {
  const { pos, json } = flags;
  const model = flags.model === undefined ? undefined : await loadLemmatizer(flags.model);
  const lemmatizer = model ?? englishLemmatizer;
  const tags = model?.tags ?? UNIVERSAL_TAGS;
  if (pos !== undefined && !tags.includes(pos))
    throw new OptionError(`\`pos\` must be one of ${tags.join(", ")}, not ${quote(pos)}`);
  const reading = pickOptions(textReaderOptions, flags);

  await withProgress(flags, async (controls) => {
    const treebank = { encoding: reading.encoding, ...controls };
    if (flags.score) return printReport(await scoreLemmas(lemmatizer, path, treebank), json);
    const lineOf = lemmaLines(lemmatizer, json);
    const lines: string[] = [];
    const isFull = (words: Word[]) => lines.push(lineOf(words)) >= LINES_PER_WRITE;
    if (flags.conllu || isConlluFile(path)) {
      for await (const { words } of readConllu(path, treebank))
        if (isFull(words.map(({ form, upos }) => ({ text: form, tag: pos ?? upos }))))
          await print(lines.splice(0));
      return print(lines);
    }
    for await (const texts of readTexts(path, { ...reading, ...controls })) {
      for (const text of texts) {
        const found = tokenize(text, flags.tokenizer);
        const tokens = flags.tokenizer === "words" ? splitClitics(found) : found;
        if (isFull(pos ? tokens.map((token) => ({ ...token, tag: pos })) : tokens))
          await print(lines.splice(0));
      }
      await print(lines.splice(0));
    }
  });
}
