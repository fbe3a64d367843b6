"""Times scikit-learn's Naive Bayes on word counts. Usage: fit model train test, or predict model texts"""

import csv
import json
import pickle
import sys
import time

import pandas
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline


def read(path):
    return pandas.read_csv(path, sep="\t", quoting=csv.QUOTE_NONE, keep_default_na=False)


def fit(model_path, train_path, test_path):
    started = time.perf_counter()
    train = read(train_path)
    # The text is lower-case words between spaces, so splitting is the quickest way to the same tokens.
    model = make_pipeline(CountVectorizer(analyzer=str.split), MultinomialNB())
    model.fit(train["text"], train["label"])
    seconds = time.perf_counter() - started
    with open(model_path, "wb") as file:
        pickle.dump(model, file)
    test = read(test_path)
    return {"seconds": seconds, "accuracy": model.score(test["text"], test["label"])}


def predict(model_path, texts_path):
    with open(model_path, "rb") as file:
        model = pickle.load(file)
    started = time.perf_counter()
    with open(texts_path, encoding="utf-8") as texts:
        labels = model.predict(texts)
    return {"seconds": time.perf_counter() - started, "lines": len(labels)}


print(json.dumps({"fit": fit, "predict": predict}[sys.argv[1]](*sys.argv[2:])))
