"""Trains NLTK's Punkt, and prints its time and its boundary F1. Usage: corpus paragraphs.json"""

import json
import sys
import time
from itertools import accumulate

from nltk.tokenize.punkt import PunktSentenceTokenizer

corpus_path, gold_path = sys.argv[1:]
started = time.perf_counter()
with open(corpus_path, encoding="utf-8") as corpus:
    splitter = PunktSentenceTokenizer(corpus.read())
seconds = time.perf_counter() - started

right = found = wanted = 0
with open(gold_path, encoding="utf-8") as gold:
    for sentences in json.load(gold):
        ends = {end - 1 for end in accumulate(len(sentence) + 1 for sentence in sentences[:-1])}
        predicted = [end for _, end in splitter.span_tokenize(" ".join(sentences))][:-1]
        right += len(ends.intersection(predicted))
        found += len(predicted)
        wanted += len(ends)
print(json.dumps({"seconds": seconds, "f1": 2 * right / (found + wanted)}))
