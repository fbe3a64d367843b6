"""Trains gensim's skip-gram and prints its time. Usage: corpus output epochs threads"""

import json
import sys
import time

from gensim.models import Word2Vec

corpus, output, epochs, threads = sys.argv[1:]
started = time.perf_counter()
model = Word2Vec(
    corpus_file=corpus,
    sg=1,
    alpha=0.05,
    vector_size=100,
    window=5,
    negative=5,
    sample=0.001,
    min_count=5,
    epochs=int(epochs),
    workers=int(threads),
)
model.wv.save(output)
print(json.dumps({"seconds": time.perf_counter() - started}))
