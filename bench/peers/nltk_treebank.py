"""Writes NLTK's Treebank tokens for each line of a file."""

import json
import sys
import time

from nltk.tokenize import TreebankWordTokenizer

started = time.perf_counter()
tokenizer = TreebankWordTokenizer()
with open(sys.argv[1], encoding="utf-8") as lines, open(sys.argv[2], "w", encoding="utf-8") as output:
    for line in lines:
        print(*tokenizer.tokenize(line.rstrip("\n")), file=output)
print(json.dumps({"seconds": time.perf_counter() - started}))
