"""Chapter 14's test on new people, with more seeds and with longer training."""

import itertools
from typing import Any

import numpy as np
import torch
from torch.utils.data import TensorDataset

from lstm_book import data
from lstm_book.apps import video
from sweeps import SEEDS, run_all, store

WINDOW, STRIDE, HIDDEN, FOLDS, UPDATES = 20, 10, 32, 5, [250, 1000]


def run(reader: str, updates: int, seed: int) -> dict[str, Any]:
    recordings = data.smartwatch()
    names = sorted({exercise for _, exercise, _ in recordings})
    pieces = [
        (readings[start : start + WINDOW], names.index(exercise), person)
        for readings, exercise, person in recordings
        for start in range(0, len(readings) - WINDOW + 1, STRIDE)
    ]
    x, y, person = (torch.tensor(np.array(column)) for column in zip(*pieces, strict=True))

    right = torch.zeros(len(y))
    for fold, pair in enumerate(person.unique().view(FOLDS, -1), start=FOLDS * seed):
        tested = torch.isin(person, pair)
        scaled = (x - x[~tested].mean(dim=(0, 1))) / x[~tested].std(dim=(0, 1))
        torch.manual_seed(fold)
        model = video.ActionModel(reader, x.shape[2], len(names), video.Preset(HIDDEN))
        training = TensorDataset(scaled[~tested], y[~tested])
        video.train(model, training, updates, rate=5 / updates, seed=fold)
        right[tested] = (model(scaled[tested]).argmax(dim=1) == y[tested]).float()
    people = [100 * right[person == p].mean().item() for p in person.unique()]
    return {"reader": reader, "updates": updates, "seed": seed, "people": people}


if __name__ == "__main__":
    runs = run_all(run, list(itertools.product(video.READERS, UPDATES, SEEDS)))
    store("smartwatch", {"hidden": HIDDEN, "updates": UPDATES}, runs=runs)
