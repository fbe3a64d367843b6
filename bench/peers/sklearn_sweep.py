"""Runs a 12-trial GridSearchCV on one dev split, on all cores, and prints its time and the winner's test accuracy.

Usage: svm|logreg train dev test (JSON Lines with text and label)
"""

import json
import sys
import time

import pandas
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.pipeline import Pipeline
from sklearn.svm import LinearSVC

kind, *paths = sys.argv[1:]
started = time.perf_counter()
train, dev, test = (pandas.read_json(path, lines=True, dtype=False) for path in paths)
both = pandas.concat([train, dev])
learner, costs = (
    (LinearSVC(), [0.1, 0.3, 1, 3]) if kind == "svm" else (LogisticRegression(max_iter=1000), [1, 3, 10, 30])
)
model = Pipeline([("features", TfidfVectorizer(sublinear_tf=True)), ("learner", learner)])
search = GridSearchCV(
    model,
    {"features__ngram_range": [(1, 1), (1, 2), (1, 3)], "learner__C": costs},
    cv=PredefinedSplit([-1] * len(train) + [0] * len(dev)),
    n_jobs=-1,
    # The winner is fitted to the training data alone, as Woodchuck's is.
    refit=False,
).fit(both["text"], both["label"])
model.set_params(**search.best_params_).fit(train["text"], train["label"])
accuracy = model.score(test["text"], test["label"])
print(json.dumps({"seconds": time.perf_counter() - started, "accuracy": accuracy}))
