"""Trains one of Zaremba's LSTM language models for one epoch, and prints its time and perplexity on held-out text.

Usage: train dev [--preset small|medium] [--device cpu|cuda] [--batch-size N]
"""

import argparse
import json
import math
import time

import torch
from torch import nn

PRESETS = {
    "small": {"units": 200, "steps": 20, "dropout": 0.0, "scale": 0.1},
    "medium": {"units": 650, "steps": 35, "dropout": 0.5, "scale": 0.05},
}

parser = argparse.ArgumentParser()
parser.add_argument("train")
parser.add_argument("dev")
parser.add_argument("--preset", choices=PRESETS, default="small")
parser.add_argument("--device", default="cpu")
parser.add_argument("--batch-size", type=int, default=20)
args = parser.parse_args()
preset = PRESETS[args.preset]


def words_of(path):
    with open(path, encoding="utf8") as lines:
        return [word for line in lines for word in [*line.split(), "</s>"]]


def streams_of(words, ids):
    """A column for each stream."""
    numbers = torch.tensor([ids.get(word, ids["<unk>"]) for word in words])
    whole = len(numbers) // args.batch_size * args.batch_size
    return numbers[:whole].view(args.batch_size, -1).t().contiguous().to(args.device)


class Model(nn.Module):
    def __init__(self, words):
        super().__init__()
        units = preset["units"]
        self.embedding = nn.Embedding(words, units)
        self.lstm = nn.LSTM(units, units, 2, dropout=preset["dropout"])
        self.dropout = nn.Dropout(preset["dropout"])
        self.output = nn.Linear(units, words)
        for parameter in self.parameters():
            nn.init.uniform_(parameter, -preset["scale"], preset["scale"])

    def forward(self, inputs, state):
        hidden, state = self.lstm(self.dropout(self.embedding(inputs)), state)
        return self.output(self.dropout(hidden)), state


def summed_losses(model, streams):
    state = None
    for start in range(0, len(streams) - 1, preset["steps"]):
        window = streams[start : start + preset["steps"] + 1]
        logits, state = model(window[:-1], state)
        state = tuple(part.detach() for part in state)
        yield nn.functional.cross_entropy(logits.flatten(0, 1), window[1:].flatten(), reduction="sum")


def now():
    if args.device.startswith("cuda"):
        torch.cuda.synchronize()
    return time.perf_counter()


torch.manual_seed(1)
words = words_of(args.train)
ids = {word: index for index, word in enumerate(dict.fromkeys(["<unk>", *words]))}
train, dev = streams_of(words, ids), streams_of(words_of(args.dev), ids)
model = Model(len(ids)).to(args.device)
optimizer = torch.optim.SGD(model.parameters(), lr=1)
# One untimed step loads the device's kernels.
next(summed_losses(model, train)).backward()

started = now()
for loss in summed_losses(model, train):
    optimizer.zero_grad()
    (loss / args.batch_size).backward()
    nn.utils.clip_grad_norm_(model.parameters(), 5)
    optimizer.step()
seconds = now() - started

with torch.no_grad():
    perplexity = math.exp(sum(summed_losses(model.eval(), dev)).item() / dev[1:].numel())
print(json.dumps({"seconds": seconds, "tokensPerSecond": train[1:].numel() / seconds, "perplexity": perplexity, "words": len(ids)}))
