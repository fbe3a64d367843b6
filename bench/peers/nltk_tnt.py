"""Trains NLTK's TnT on one file, and times it on others. Usage: train file…"""

import sys

from nltk.tag.tnt import TnT
from tagged_data import read, report_tagging

train_path, *paths = sys.argv[1:]
tagger = TnT(C=True)
tagger.train([list(zip(words, tags)) for words, _, tags in read(train_path)])
sentences = [sentence for path in paths for sentence in read(path)]
report_tagging(lambda words, _: [tag for _, tag in tagger.tag(list(words))], sentences)
