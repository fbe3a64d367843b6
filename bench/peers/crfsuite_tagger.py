"""Times python-crfsuite. Usage: lbfgs|ap|tag words|column model file…"""

import json
import re
import sys
import time
from functools import cache

import pycrfsuite
from tagged_data import read, report_tagging

SETTINGS = {"lbfgs": {"c1": 0, "c2": 0.1, "max_iterations": 100}, "ap": {"max_iterations": 10}}
COLUMN_GRAMS = [(start, size) for size in (1, 2, 3) for start in range(-2, 4 - size)]


@cache
def shape(word):
    classes = "".join("X" if c.isupper() else "x" if c.islower() else "d" if c.isdigit() else c for c in word)
    return re.sub(r"(.)\1+", r"\1", classes)


def padded(values):
    return ["<s>", "<s>", *values, "</s>", "</s>"]


def features(words, column):
    w = padded(word.lower() for word in words)
    s = padded(map(shape, words))
    rows = [
        [
            "bias",
            *(f"w-2={w[i - 2]}", f"w-1={w[i - 1]}", f"w0={w[i]}", f"w1={w[i + 1]}", f"w2={w[i + 2]}"),
            *(f"s-1={s[i - 1]}", f"s0={s[i]}", f"s1={s[i + 1]}"),
            *(f"x1={w[i][-1:]}", f"x2={w[i][-2:]}", f"x3={w[i][-3:]}", f"x4={w[i][-4:]}"),
            *(f"p1={w[i][:1]}", f"p2={w[i][:2]}", f"p3={w[i][:3]}"),
            *(f"b-1={w[i - 1]} {w[i]}", f"b1={w[i]} {w[i + 1]}", f"n-1={w[i - 1][-3:]}", f"n1={w[i + 1][-3:]}"),
        ]
        for i in range(2, len(words) + 2)
    ]
    if column:
        c = padded(column)
        for i, row in enumerate(rows, 2):
            row += [f"c{start}={' '.join(c[i + start : i + start + size])}" for start, size in COLUMN_GRAMS]
    return rows


job, inputs, model_path, *paths = sys.argv[1:]
started = time.perf_counter()
sentences = [sentence for path in paths for sentence in read(path, inputs == "column")]
if job == "tag":
    tagger = pycrfsuite.Tagger()
    tagger.open(model_path)
    report_tagging(lambda words, column: tagger.tag(features(words, column)), sentences)
else:
    trainer = pycrfsuite.Trainer(job, SETTINGS[job], verbose=False)
    for words, column, tags in sentences:
        trainer.append(features(words, column), tags)
    trainer.train(model_path)
    print(json.dumps({"seconds": time.perf_counter() - started}))
