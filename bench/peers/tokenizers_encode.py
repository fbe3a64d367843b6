"""Encodes each line of a file with Hugging Face tokenizers, and prints its time. Usage: tokenizer text output"""

import json
import sys
import time

from tokenizers import Tokenizer

tokenizer_path, text_path, output = sys.argv[1:]
started = time.perf_counter()
tokenizer = Tokenizer.from_file(tokenizer_path)
with open(text_path, encoding="utf-8") as text, open(output, "w") as ids:
    while lines := text.readlines(2**20):
        for encoding in tokenizer.encode_batch_fast([line.removesuffix("\n") for line in lines]):
            print(" ".join(map(str, encoding.ids)), file=ids)
print(json.dumps({"seconds": time.perf_counter() - started}))
