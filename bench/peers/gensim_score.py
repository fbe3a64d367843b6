"""Scores word vectors with gensim, whoever trained them. Usage: vectors analogies similarities"""

import json
import sys

from gensim.models import KeyedVectors

path, analogies, similarities = sys.argv[1:]
if path.endswith(".kv"):
    vectors = KeyedVectors.load(path)
else:
    vectors = KeyedVectors.load_word2vec_format(path, binary=path.endswith(".bin"))
accuracy, _ = vectors.evaluate_word_analogies(analogies, restrict_vocab=30000)
_, spearman, _ = vectors.evaluate_word_pairs(similarities)
print(json.dumps({"analogy": accuracy, "wordsim353": spearman.statistic}))
