# Compares three kinds of language model on the same subword tokens.
data: { train: train.txt, dev: dev.txt, test: test.txt }
models:
  pieces:
    kind: bpe
    options: { vocabSize: 1000 }
  ngram:
    options: { tokenizer: pieces }
    sweep:
      order: [2, 3, 5]
  fflm:
    options: { tokenizer: pieces, dim: 64, epochs: 3 }
  rnnlm:
    options: { tokenizer: pieces, dim: 64, epochs: 3 }
