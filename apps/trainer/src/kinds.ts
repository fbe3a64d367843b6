import {
  autoOptions,
  classicCandidates,
  type ParsedSentence,
  lsaOptions,
  ppmiOptions,
  trainAuto,
  trainLsa,
  trainPpmi,
  naiveBayesOptions,
  ngramOptions,
  perceptronOptions,
  svmOptions,
  trainNaiveBayes,
  trainNgram,
  trainPerceptron,
  trainSvm,
} from "@woodchuck/classic";
import { contextReaderOptions, readForContext } from "@woodchuck/classic/node";
import type { Controls, Example, OptionSchema, Source, TaggedSentence } from "@woodchuck/core";
import {
  conlluReaderOptions,
  type ConlluSentence,
  exampleReaderOptions,
  readConllu,
  readCorpus,
  readExamples,
  textReaderOptions,
} from "@woodchuck/core/node";
import {
  fflmOptions,
  logregCandidates,
  logregOptions,
  mlpOptions,
  rnnlmOptions,
  gloveOptions,
  trainCbow,
  trainFflm,
  trainGlove,
  trainLogisticRegression,
  trainMlp,
  trainRnnlm,
  trainSkipgram,
  word2vecOptions,
} from "@woodchuck/neural";
import {
  crfOptions,
  hmmOptions,
  perceptronTaggerOptions,
  trainCrf,
  trainHmm,
  trainPerceptronTagger,
} from "@woodchuck/tagging";
import { readTagged, taggedReaderOptions } from "@woodchuck/tagging/node";
import {
  bpeOptions,
  lemmatizerOptions,
  sentenceOptions,
  trainBpe,
  trainLemmatizer,
  trainSentences,
} from "@woodchuck/text";
import { readRunningText } from "./families/sentences";
import { spellerFlags, trainSpellerFromFiles } from "./families/speller";
import type { AnyModel, DataColumns } from "./models";

/** A sort of training data. */
interface Input<Item> {
  readonly description: string;
  readonly example: string;
  readonly options: OptionSchema;
  /** The first table read fills in `columns`, and later ones, such as the dev set, follow it. */
  read(this: void, paths: string[], options: Controls, columns: DataColumns): Source<Item>;
}

const examples: Input<Example> = {
  description: "CSV, TSV, JSON, JSON Lines or fastText files, or a folder with a folder per class",
  example: "tickets.csv",
  options: exampleReaderOptions,
  read: (paths, options, columns) =>
    readExamples(paths, {
      ...options,
      preferredColumns: columns,
      onColumns: (found) => Object.assign(columns, { ...found, ...columns }),
    }),
};

const corpus: Input<string> = {
  description: "text files, folders of them, or tables with a text column; - is standard input",
  example: "corpus.txt",
  options: textReaderOptions,
  read: readCorpus,
};

const contexts: Input<string | ParsedSentence> = {
  description: "text files, folders of them, tables with a text column, or CoNLL-U; - is standard input",
  example: "corpus.txt",
  options: contextReaderOptions,
  read: readForContext,
};

const treebank: Input<ConlluSentence> = {
  description: "CoNLL-U files, or folders of them; - is standard input",
  example: "train.conllu",
  options: conlluReaderOptions,
  read: readConllu,
};

const tagged: Input<TaggedSentence> = {
  description:
    "CoNLL-U, a word and its tag on each row, word/TAG lines, or JSON with spans or tags; - is standard input",
  example: "train.conllu",
  options: taggedReaderOptions,
  read: (paths, options, columns) =>
    readTagged(paths, { ...options, onColumns: (found) => (columns.tagged ??= found) }),
};

export interface Kind<Item = unknown> {
  readonly summary: string;
  readonly family: AnyModel["family"];
  readonly input: Input<Item>;
  readonly options: OptionSchema;
  readonly takesDev?: boolean;
  /** For a kind that takes dev data only with some options. */
  readonly usesDev?: (options: Record<string, unknown>) => boolean;
  /** Whether it writes checkpoints, and can go on from one. */
  readonly resumes?: boolean;
  train(this: void, data: Source<Item>, options: Controls & { dev?: Source<Item> }): Promise<AnyModel>;
}

const kind = <Item>(definition: Kind<Item>): Kind => definition;

/** Everything that `woodchuck train` can train. */
export const kinds: Record<string, Kind> = {
  auto: kind({
    summary: "a text classifier: the best features and average of linear models for your data",
    family: "classifier",
    input: examples,
    options: autoOptions,
    takesDev: true,
    train: (data, options) =>
      trainAuto(data, { ...options, candidates: [...classicCandidates, ...logregCandidates] }),
  }),
  nb: kind({
    summary: "a text classifier: Naive Bayes, the quickest to train",
    family: "classifier",
    input: examples,
    options: naiveBayesOptions,
    takesDev: true,
    train: trainNaiveBayes,
  }),
  perceptron: kind({
    summary: "a text classifier: the plain or averaged perceptron",
    family: "classifier",
    input: examples,
    options: perceptronOptions,
    takesDev: true,
    train: trainPerceptron,
  }),
  svm: kind({
    summary: "a text classifier: a linear SVM on word and character n-grams",
    family: "classifier",
    input: examples,
    options: svmOptions,
    takesDev: true,
    train: trainSvm,
  }),
  logreg: kind({
    summary: "a text classifier: logistic regression on word n-grams",
    family: "classifier",
    input: examples,
    options: logregOptions,
    takesDev: true,
    train: trainLogisticRegression,
  }),
  mlp: kind({
    summary: "a text classifier: hidden layers on pooled word and n-gram embeddings",
    family: "classifier",
    input: examples,
    options: mlpOptions,
    takesDev: true,
    train: trainMlp,
  }),
  ngram: kind({
    summary: "a language model: n-grams with modified Kneser-Ney smoothing",
    family: "language-model",
    input: corpus,
    options: ngramOptions,
    takesDev: true,
    usesDev: ({ smoothing }) => smoothing === "interpolation",
    train: trainNgram,
  }),
  fflm: kind({
    summary: "a language model: a feed-forward network over the last few tokens",
    family: "language-model",
    input: corpus,
    options: fflmOptions,
    takesDev: true,
    resumes: true,
    train: trainFflm,
  }),
  rnnlm: kind({
    summary: "a language model: an LSTM, GRU or Elman network",
    family: "language-model",
    input: corpus,
    options: rnnlmOptions,
    takesDev: true,
    resumes: true,
    train: trainRnnlm,
  }),
  skipgram: kind({
    summary: "word vectors: skip-gram with negative sampling",
    family: "vectors",
    input: corpus,
    options: word2vecOptions,
    train: trainSkipgram,
  }),
  cbow: kind({
    summary: "word vectors: word2vec's continuous bag of words, quicker than skip-gram",
    family: "vectors",
    input: corpus,
    options: word2vecOptions,
    train: trainCbow,
  }),
  glove: kind({
    summary: "word vectors: GloVe, fitted to the logarithms of co-occurrence counts",
    family: "vectors",
    input: contexts,
    options: gloveOptions,
    train: trainGlove,
  }),
  ppmi: kind({
    summary: "word vectors: sparse counts of contexts, weighted by positive PMI",
    family: "vectors",
    input: contexts,
    options: ppmiOptions,
    train: trainPpmi,
  }),
  lsa: kind({
    summary: "word and document vectors: a truncated SVD of PPMI or TF-IDF",
    family: "vectors",
    input: contexts,
    options: lsaOptions,
    train: trainLsa,
  }),
  hmm: kind({
    summary: "a tagger: a hidden Markov model, the quickest to train and to run",
    family: "tagger",
    input: tagged,
    options: hmmOptions,
    train: trainHmm,
  }),
  "perceptron-tagger": kind({
    summary: "a tagger: the averaged structured perceptron",
    family: "tagger",
    input: tagged,
    options: perceptronTaggerOptions,
    takesDev: true,
    train: trainPerceptronTagger,
  }),
  crf: kind({
    summary: "a tagger: a conditional random field, the most accurate",
    family: "tagger",
    input: tagged,
    options: crfOptions,
    takesDev: true,
    train: trainCrf,
  }),
  sentences: kind({
    summary: "a sentence splitter: abbreviations learned from plain text",
    family: "sentences",
    input: { ...corpus, read: readRunningText },
    options: sentenceOptions,
    train: trainSentences,
  }),
  speller: kind({
    summary: "a spelling corrector: the words of a text and their contexts",
    family: "speller",
    input: corpus,
    options: spellerFlags,
    train: trainSpellerFromFiles,
  }),
  bpe: kind({
    summary: "a subword tokenizer: byte-pair encoding",
    family: "tokenizer",
    input: corpus,
    options: bpeOptions,
    train: trainBpe,
  }),
  lemmatizer: kind({
    summary: "a lemmatizer for the language of a treebank",
    family: "lemmatizer",
    input: treebank,
    options: lemmatizerOptions,
    train: trainLemmatizer,
  }),
};
