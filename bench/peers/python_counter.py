"""Counts tokens with collections.Counter, and prints its time. Usage: corpus words|whitespace"""

import json
import re
import sys
import time
from collections import Counter

# Close to Woodchuck's `words` tokenizer.
words = re.compile(r"\w+(?:(?:'|(?<=\d)[.,](?=\d))\w+)*|\S").findall
split = words if sys.argv[2] == "words" else str.split

started = time.perf_counter()
counts = Counter()
with open(sys.argv[1], encoding="utf-8") as corpus:
    while lines := corpus.readlines(1 << 18):
        counts.update(split("".join(lines)))
counts.most_common(10)
print(json.dumps({"seconds": time.perf_counter() - started, "types": len(counts)}))
