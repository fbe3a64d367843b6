"""Trains byte-level BPE with Hugging Face tokenizers, and prints its time. Usage: corpus output size"""

import json
import sys
import time

from tokenizers import ByteLevelBPETokenizer

corpus, output, size = sys.argv[1:]
started = time.perf_counter()
tokenizer = ByteLevelBPETokenizer()
tokenizer.train([corpus], vocab_size=int(size), min_frequency=2, show_progress=False)
tokenizer.save(output)
print(json.dumps({"seconds": time.perf_counter() - started}))
