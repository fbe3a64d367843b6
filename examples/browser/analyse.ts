// Opens the four models, and runs them on a text. The same code runs in a browser and in Node.
import { decodeClassifier, decodeLanguageModel, nextTokens, scoreText } from "@woodchuck/classic";
import { decodeTagger } from "@woodchuck/tagging";
import { decodeTokenizer } from "@woodchuck/text";

export async function openModels(origin: string) {
  const [classifier, tagger, tokenizer, ngram] = await Promise.all(
    ["classifier", "tagger", "tokenizer", "ngram"].map(async (name) =>
      (await fetch(`${origin}/${name}.wck`)).arrayBuffer(),
    ),
  );
  return {
    classifier: decodeClassifier(classifier),
    tagger: decodeTagger(tagger),
    tokenizer: decodeTokenizer(tokenizer),
    ngram: decodeLanguageModel(ngram),
  };
}

export function analyse(models: Awaited<ReturnType<typeof openModels>>, text: string) {
  return {
    labels: Object.entries(models.classifier.classify(text).probabilities).sort(([, a], [, b]) => b - a),
    entities: models.tagger.tag(text).entities,
    tokens: models.tokenizer.tokenize(text),
    next: nextTokens(models.ngram, text, 5),
    perplexity: scoreText(models.ngram, text).perplexity,
  };
}
