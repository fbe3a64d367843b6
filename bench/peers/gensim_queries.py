"""Times one job on word vectors with gensim. Usage: job vectors [argument]"""

import json
import sys
import time

from gensim.models import KeyedVectors

job, path, *rest = sys.argv[1:]


def load():
    if path.endswith(".kv"):
        return KeyedVectors.load(path)
    return KeyedVectors.load_word2vec_format(path, binary=path.endswith(".bin"))


def nearest(vectors, words):
    return sum(vectors.most_similar(word)[0][1] for word in words) / len(words)


started = time.perf_counter()
vectors = load()
if job == "save":
    vectors.save(rest[0])
    quality = 0
elif job == "open":
    quality = nearest(vectors, rest)
elif job == "analogies":
    started = time.perf_counter()
    quality, _ = vectors.evaluate_word_analogies(rest[0], restrict_vocab=30000)
elif job == "neighbours":
    started = time.perf_counter()
    with open(rest[0], encoding="utf-8") as words:
        quality = nearest(vectors, words.read().split())
print(json.dumps({"seconds": time.perf_counter() - started, "quality": quality}))
