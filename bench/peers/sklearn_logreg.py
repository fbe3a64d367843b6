"""Fits scikit-learn's logistic regression and prints its time and accuracy. Usage: train test label-column"""

import csv
import json
import sys
import time

import pandas
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline


def read(path):
    if path.endswith(".tsv"):
        return pandas.read_csv(path, sep="\t", quoting=csv.QUOTE_NONE)
    return pandas.read_csv(path)


train_path, test_path, label = sys.argv[1:]
started = time.perf_counter()
train = read(train_path)
model = make_pipeline(
    TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True),
    LogisticRegression(C=20, max_iter=1000),
).fit(train["text"], train[label])
seconds = time.perf_counter() - started
test = read(test_path)
print(json.dumps({"seconds": seconds, "accuracy": model.score(test["text"], test[label])}))
