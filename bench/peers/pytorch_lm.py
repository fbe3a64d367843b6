"""Trains one of Zaremba's LSTM language models, or a feed-forward one, for one epoch, and prints its time and perplexity.

Usage: train dev [--preset small|medium|fflm] [--device cpu|cuda] [--graph] [--batch-size N] [--units N]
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
    "fflm": {"units": 384, "steps": 1, "dim": 128, "window": 4},
}

parser = argparse.ArgumentParser()
parser.add_argument("train")
parser.add_argument("dev")
parser.add_argument("--preset", choices=PRESETS, default="small")
parser.add_argument("--device", default="cpu")
parser.add_argument("--batch-size", type=int, default=20)
parser.add_argument("--units", type=int)
parser.add_argument("--graph", action="store_true", help="replay each step as a CUDA graph")
args = parser.parse_args()
preset = PRESETS[args.preset]
units = args.units or preset["units"]


def words_of(path):
    with open(path, encoding="utf8") as lines:
        return [word for line in lines for word in [*line.split(), "</s>"]]


def streams_of(words, ids):
    """A column for each stream."""
    numbers = torch.tensor([ids.get(word, ids["<unk>"]) for word in words])
    whole = len(numbers) // args.batch_size * args.batch_size
    return numbers[:whole].view(args.batch_size, -1).t().contiguous().to(args.device)


class Recurrent(nn.Module):
    def __init__(self, words):
        super().__init__()
        self.embedding = nn.Embedding(words, units)
        self.lstm = nn.LSTM(units, units, 2, dropout=preset["dropout"])
        self.dropout = nn.Dropout(preset["dropout"])
        self.output = nn.Linear(units, words)
        for parameter in self.parameters():
            nn.init.uniform_(parameter, -preset["scale"], preset["scale"])

    def forward(self, inputs, state):
        hidden, state = self.lstm(self.dropout(self.embedding(inputs)), state)
        return self.output(self.dropout(hidden)), state


class FeedForward(nn.Module):
    """Its state is the tokens before the latest."""

    def __init__(self, words):
        super().__init__()
        self.embedding = nn.Embedding(words, preset["dim"])
        self.layers = nn.Sequential(nn.Linear(preset["window"] * preset["dim"], units), nn.ReLU(), nn.Linear(units, words))

    def forward(self, inputs, state):
        tokens = torch.cat([state[0] if state else inputs.expand(preset["window"] - 1, -1), inputs])
        return self.layers(self.embedding(tokens.t()).flatten(1))[None], (tokens[1:],)


def windows_of(streams):
    return [streams[start : start + preset["steps"] + 1] for start in range(0, len(streams) - 1, preset["steps"])]


def summed_loss(window, state):
    logits, state = model(window[:-1], state)
    loss = nn.functional.cross_entropy(logits.flatten(0, 1), window[1:].flatten(), reduction="sum")
    return loss, tuple(part.detach() for part in state)


def step(window, state):
    optimizer.zero_grad()
    loss, state = summed_loss(window, state)
    (loss / args.batch_size).backward()
    nn.utils.clip_grad_norm_(model.parameters(), 5)
    optimizer.step()
    return state


def graphed_step(window, state):
    """A graph reads and writes fixed tensors, and is captured after a few steps on another stream."""
    fixed, carried = window.clone(), tuple(part.clone() for part in state)
    side = torch.cuda.Stream()
    side.wait_stream(torch.cuda.current_stream())
    with torch.cuda.stream(side):
        for _ in range(3):
            step(fixed, carried)
    torch.cuda.current_stream().wait_stream(side)
    optimizer.zero_grad()
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        for part, value in zip(carried, step(fixed, carried)):
            part.copy_(value)

    def replay(window, _):
        if window.shape != fixed.shape:
            return step(window, carried)
        fixed.copy_(window)
        graph.replay()

    return replay


def now():
    if args.device.startswith("cuda"):
        torch.cuda.synchronize()
    return time.perf_counter()


torch.manual_seed(1)
words = words_of(args.train)
ids = {word: index for index, word in enumerate(dict.fromkeys(["<unk>", *words]))}
train, dev = streams_of(words, ids), streams_of(words_of(args.dev), ids)
model = (FeedForward if args.preset == "fflm" else Recurrent)(len(ids)).to(args.device)
optimizer = torch.optim.SGD(model.parameters(), lr=1)
windows = windows_of(train)
# One untimed step loads the device's kernels.
state = step(windows[0], None)
take_step = graphed_step(windows[0], state) if args.graph else step

started, state = now(), None
for window in windows:
    state = take_step(window, state)
seconds = now() - started

model.eval()
total, state = 0, None
with torch.no_grad():
    for window in windows_of(dev):
        loss, state = summed_loss(window, state)
        total += loss.item()
perplexity = math.exp(total / dev[1:].numel())
print(json.dumps({"seconds": seconds, "tokensPerSecond": train[1:].numel() / seconds, "perplexity": perplexity, "words": len(ids)}))
