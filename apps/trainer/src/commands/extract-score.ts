import { DataError, labelsOf, labelFinder, quote, quoteList } from "@woodchuck/core";
import { displayName, type ExampleReaderOptions, readExamples, readLines } from "@woodchuck/core/node";
import { checkPatternExample, type PatternExample, scorePattern, type Token } from "@woodchuck/text";
import { detectionLine } from "../terminal/detection";
import { aligned, grouped, type Report } from "../terminal/output";

/** Scores `find` on JSON Lines of matches or, given the `positive` label, on labelled texts. */
export async function scoreReport(
  find: (text: string) => Token[],
  path: string,
  positive: string | undefined,
  options: ExampleReaderOptions,
): Promise<Report> {
  const examples =
    positive === undefined ? readMatches(path, options) : readLabelled(path, positive, options);
  const scores = await scorePattern(find, examples);
  const mistakes = scores.mistakes
    .slice(0, 20)
    .map(({ type, example, text }) => [type, `example ${example}`, quote(text)]);
  const { truePositives, falsePositives, falseNegatives } = scores;
  return {
    json: scores,
    lines: [
      ...(mistakes.length > 0 ? [...aligned(mistakes), ""] : []),
      `${grouped(truePositives)} right, ${grouped(falsePositives)} wrongly found, ${grouped(falseNegatives)} missed`,
      `${detectionLine(scores)}, on ${grouped(scores.examples)} examples`,
    ],
  };
}

async function* readMatches(path: string, options: ExampleReaderOptions): AsyncGenerator<PatternExample> {
  for await (const { text, line } of readLines(path, options)) {
    const where = `${displayName(path)}, line ${line}`;
    let value: unknown;
    try {
      value = JSON.parse(text);
    } catch {
      throw new DataError(
        `${where}: this is not JSON; to score on a table of labelled texts, set \`positive\``,
      );
    }
    yield checkPatternExample(value, where);
  }
}

async function* readLabelled(
  path: string,
  positive: string,
  options: ExampleReaderOptions,
): AsyncGenerator<PatternExample> {
  const find = labelFinder([positive]);
  const labels = new Set<string>();
  // A pattern reads one text, so several columns are joined.
  for await (const example of readExamples(path, { ...options, preferredColumns: { text: [] } })) {
    const own = labelsOf(example);
    for (const label of own) labels.add(label);
    yield { text: example.text as string, matches: own.some((label) => find(label) === 0) };
  }
  if (![...labels].some((label) => find(label) === 0))
    throw new DataError(
      `${displayName(path)} has no label ${quote(positive)}; it has ${quoteList([...labels])}`,
    );
}
