"""Trains gensim's word2vec and prints its time. Usage: corpus output threads settings-as-JSON"""

import json
import sys
import time

from gensim.models import Word2Vec

corpus, output, threads, settings = sys.argv[1:]
started = time.perf_counter()
model = Word2Vec(corpus_file=corpus, workers=int(threads), **json.loads(settings))
model.wv.save(output)
print(json.dumps({"seconds": time.perf_counter() - started}))
