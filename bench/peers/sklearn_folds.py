"""Cross-validates scikit-learn's logistic regression and prints its time and accuracy. Usage: data label-column"""

import csv
import json
import sys
import time

import pandas
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline

path, label = sys.argv[1:]
started = time.perf_counter()
data = pandas.read_csv(path, **({"sep": "\t", "quoting": csv.QUOTE_NONE} if path.endswith(".tsv") else {}))
model = make_pipeline(
    TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True),
    LogisticRegression(C=20, max_iter=1000),
)
scores = cross_val_score(model, data["text"], data[label], cv=StratifiedKFold(5, shuffle=True, random_state=1))
print(json.dumps({"seconds": time.perf_counter() - started, "accuracy": scores.mean()}))
