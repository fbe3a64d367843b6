"""Reads CoNLL-U and CoNLL columns for the peer taggers, and times a tagger."""

import gzip
import json
import time


def read(path, with_column=False):
    """Each sentence as its words, its second column if wanted, and its tags."""
    conllu = ".conllu" in path
    sentences, rows = [], []
    with (gzip.open if path.endswith(".gz") else open)(path, "rt", encoding="utf-8") as file:
        for line in [*file, ""]:
            cells = line.split("\t") if conllu else line.split()
            if not line.strip():
                if rows:
                    words, column, tags = zip(*rows)
                    sentences.append((words, column if with_column else None, tags))
                rows = []
            elif not conllu:
                rows.append((cells[0], cells[1], cells[-1]))
            elif cells[0].isdigit():
                rows.append((cells[1], None, cells[3]))
    return sentences


def report_tagging(tag, sentences):
    """Prints the time that `tag` takes over the sentences, and its tags."""
    started = time.perf_counter()
    tags = [tag(words, column) for words, column, _ in sentences]
    print(json.dumps({"seconds": time.perf_counter() - started, "tags": tags}))
