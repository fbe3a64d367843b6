"""Times RapidFuzz. Usage: pairs|nearest <file of two JSON lists> <rounds>"""

import json
import sys
import time

import numpy
from rapidfuzz import process
from rapidfuzz.distance import OSA, Levenshtein

job, path, rounds = sys.argv[1:]
with open(path, encoding="utf-8") as file:
    first, second = json.load(file)

started = time.perf_counter()
total = 0
for _ in range(int(rounds)):
    if job == "pairs":
        total += int(process.cpdist(first, second, scorer=Levenshtein.distance).sum())
    else:
        # Queries of like length share vector lanes, and batches keep the matrix small.
        second.sort(key=len)
        for start in range(0, len(second), 512):
            queries = second[start : start + 512]
            distances = process.cdist(queries, first, scorer=OSA.distance, score_cutoff=2, dtype=numpy.uint8)
            total += int(numpy.count_nonzero(distances <= 2))
print(json.dumps({"seconds": time.perf_counter() - started, "total": total}))
