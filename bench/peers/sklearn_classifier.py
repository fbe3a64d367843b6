"""Fits one of scikit-learn's classifiers and prints its time and accuracy. Usage: logreg|svm train test label-column"""

import csv
import json
import sys
import time

import pandas
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline, make_union
from sklearn.svm import LinearSVC


def read(path):
    if path.endswith(".tsv"):
        return pandas.read_csv(path, sep="\t", quoting=csv.QUOTE_NONE)
    return pandas.read_csv(path)


kind, train_path, test_path, label = sys.argv[1:]
started = time.perf_counter()
train = read(train_path)
words = TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True)
chars = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), sublinear_tf=True)
model = {
    "logreg": make_pipeline(words, LogisticRegression(C=20, max_iter=1000)),
    "svm": make_pipeline(make_union(words, chars), LinearSVC(C=0.5)),
}[kind].fit(train["text"], train[label])
seconds = time.perf_counter() - started
test = read(test_path)
print(json.dumps({"seconds": seconds, "accuracy": model.score(test["text"], test[label])}))
