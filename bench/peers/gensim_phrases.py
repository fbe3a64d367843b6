"""Learns two rounds of phrases with gensim, and lists them. Usage: text list"""

import json
import sys
import time

from gensim.models.phrases import Phrases
from gensim.models.word2vec import LineSentence

text, listed = sys.argv[1:]
started = time.perf_counter()
sentences = LineSentence(text)
found = set()
# gensim splits a pair at its delimiter to score it, so each round needs its own.
for delimiter in "_+":
    phrases = Phrases(sentences, min_count=5, threshold=0.5, scoring="npmi", delimiter=delimiter).freeze()
    found.update(phrase.replace(delimiter, "_") for phrase in phrases.phrasegrams)
    sentences = phrases[sentences]
with open(listed, "w", encoding="utf8") as file:
    file.writelines(f"{phrase}\n" for phrase in sorted(found))
print(json.dumps({"seconds": time.perf_counter() - started}))
