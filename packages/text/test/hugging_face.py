"""Answers a JSON request on standard input with Hugging Face tokenizers: trains a file's model, or encodes with it."""

import json
import sys

from tokenizers import Tokenizer, pre_tokenizers, trainers

request = json.load(sys.stdin.buffer)
tokenizer = Tokenizer.from_str(request["file"])
if "trainer" in request:
    alphabet = pre_tokenizers.ByteLevel.alphabet() if request["bytes"] else []
    trainer = trainers.BpeTrainer(show_progress=False, initial_alphabet=alphabet, **request["trainer"])
    tokenizer.train_from_iterator(request["texts"], trainer)
    print(json.dumps(tokenizer.to_str()))
else:
    encodings = [tokenizer.encode(text) for text in request["texts"]]
    answers = [
        {"ids": e.ids, "offsets": e.offsets, "text": tokenizer.decode(e.ids, skip_special_tokens=False)}
        for e in encodings
    ]
    print(json.dumps(answers))
