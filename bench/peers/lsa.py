"""Does LSA with Woodchuck's default settings, from text to saved vectors, and prints its time.

Usage: scikit-learn|gensim window|document corpus output
"""

import json
import sys
import time
from collections import defaultdict
from itertools import count

import numpy as np
from gensim import corpora, models
from scipy import sparse
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer

DIM, MIN_COUNT, WINDOW, SMOOTHING, SHIFT, PLENTY = 100, 5, 5, 0.75, 1, 1000
peer, context, corpus, output = sys.argv[1:]


def ppmi():
    """No peer counts windows, so NumPy and SciPy do."""
    numbers = defaultdict(count().__next__)
    with open(corpus, encoding="utf-8") as lines:
        rows = [np.fromiter(map(numbers.__getitem__, line.split()), np.int32) for line in lines]
    ids = np.concatenate(rows)
    line_of = np.repeat(np.arange(len(rows), dtype=np.int32), [len(row) for row in rows])
    counts = np.bincount(ids)
    order = np.argsort(-counts, kind="stable")
    size = int((counts >= MIN_COUNT).sum())
    chances = np.sqrt(max(PLENTY, 1e-5 * len(ids)) / counts) * (counts >= MIN_COUNT)
    kept = np.random.default_rng(1).random(len(ids)) < chances[ids]
    ids, line_of = np.argsort(order).astype(np.int32)[ids[kept]], line_of[kept]
    matrix = sparse.csr_matrix((size, size), dtype=np.float32)
    for distance in range(1, WINDOW + 1):
        together = line_of[:-distance] == line_of[distance:]
        weights = np.full(together.sum(), (WINDOW + 1 - distance) / WINDOW, np.float32)
        matrix += sparse.csr_matrix((weights, (ids[:-distance][together], ids[distance:][together])), (size, size))
    matrix += matrix.T
    totals = np.asarray(matrix.sum(axis=1)).ravel()
    smoothed = totals**SMOOTHING
    chance = np.repeat(totals, np.diff(matrix.indptr)) * (SHIFT * smoothed / smoothed.sum())[matrix.indices]
    matrix.data = np.maximum(0, np.log2(matrix.data / chance))
    matrix.eliminate_zeros()
    return np.array(list(numbers), object)[order[:size]], matrix


def tfidf():
    vectorizer = TfidfVectorizer(analyzer=str.split, min_df=MIN_COUNT, sublinear_tf=True, dtype=np.float32)
    with open(corpus, encoding="utf-8") as lines:
        matrix = vectorizer.fit_transform(lines)
    order = np.argsort(vectorizer.idf_, kind="stable")
    return vectorizer.get_feature_names_out()[order], matrix.T.tocsr()[order]


def with_scikit_learn():
    words, matrix = ppmi() if context == "window" else tfidf()
    counted = time.perf_counter()
    svd = TruncatedSVD(DIM, random_state=1)
    vectors = svd.fit_transform(matrix) / np.sqrt(svd.singular_values_)
    return words, vectors, {"svd": time.perf_counter() - counted, "last": float(svd.singular_values_[-1])}


def with_gensim():
    with open(corpus, encoding="utf-8") as lines:
        documents = [line.split() for line in lines]
    dictionary = corpora.Dictionary(documents)
    dictionary.filter_extremes(no_below=MIN_COUNT, no_above=1, keep_n=None)
    bags = [dictionary.doc2bow(document) for document in documents]
    weighted = models.TfidfModel(bags, smartirs="lfc")[bags]
    lsi = models.LsiModel(weighted, DIM, dictionary, dtype=np.float32, random_seed=1)
    order = sorted(dictionary.keys(), key=lambda word: -dictionary.cfs[word])
    return [dictionary[word] for word in order], lsi.projection.u[order] * np.sqrt(lsi.projection.s), {}


started = time.perf_counter()
words, vectors, figures = with_gensim() if peer == "gensim" else with_scikit_learn()
with open(output, "wb") as file:
    file.write(f"{len(words)} {DIM}\n".encode())
    for word, vector in zip(words, vectors.astype("<f4")):
        file.write(word.encode() + b" " + vector.tobytes() + b"\n")
print(json.dumps({"seconds": time.perf_counter() - started, **figures}))
