import { DataError, type Source } from "@woodchuck/core";

const CONLLU_LINE = /^#\s*(?:newdoc|newpar|sent_id|text\s*=|global\.columns)|^\d+(?:-\d+)?(?:\t[^\t]*){9}$/;

/**
 * Reads paragraphs of sentences from batches of lines: either CoNLL-U, by its `# text`, `# newpar` and
 * `# newdoc` comments, or a sentence on each line with a blank line between paragraphs.
 */
export async function* parseParagraphs(
  batches: Source<readonly string[]>,
  name: string,
): AsyncGenerator<string[]> {
  let paragraph: string[] = [];
  let isConllu: boolean | undefined;
  let any = false;
  for await (const lines of batches) {
    isConllu ??= lines.slice(0, 100).some((line) => CONLLU_LINE.test(line));
    for (const line of lines) {
      const sentence = (isConllu ? /^#\s*text\s*=(.*)/s.exec(line)?.[1] : line)?.trim();
      if (sentence) {
        paragraph.push(sentence);
        any = true;
      } else if (paragraph.length > 0 && (!isConllu || /^#\s*new(?:par|doc)\b/.test(line))) {
        yield paragraph;
        paragraph = [];
      }
    }
  }
  if (!any) throw new DataError(isConllu ? `${name} has no "# text =" lines` : `${name} is empty`);
  if (paragraph.length > 0) yield paragraph;
}
