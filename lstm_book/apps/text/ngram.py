"""The rival to beat: an n-gram model with Chen and Goodman's modified Kneser-Ney smoothing."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ...scratch.arrays import check_sizes

Tokens = NDArray[np.int64]


def ngram_perplexity(train: Tokens, test: Tokens, size: int, order: int = 5) -> float:
    """Count in ``train``, and score each token of ``test`` but the first. There are ``size``."""
    return float(np.exp(-np.log(probabilities(train, test, size, order)[1:]).mean()))


def probabilities(train: Tokens, test: Tokens, size: int, order: int) -> NDArray[np.float64]:
    """The probability of each test token, given the ``order - 1`` before it."""
    check_sizes(order=order, size=size)
    # Two different fillers go before the two texts, so that no n-gram joins them.
    tokens = np.concatenate([[size] * order, train, [size + 1] * order, test]).astype(np.int64)
    counted, scored = slice(order, order + len(train)), slice(len(tokens) - len(test), None)

    # grams[k][t] is a number for the k tokens that end at t. Equal k-grams get equal numbers.
    grams = [np.zeros(len(tokens), np.int64)]
    for _ in range(order):
        grams.append(pd.factorize(np.roll(grams[-1], 1) * (size + 2) + tokens)[0])

    p = np.full(len(test), 1 / size)
    for k in range(1, order + 1):
        gram, context = grams[k], np.roll(grams[k - 1], 1)
        seen = gram[counted]
        if k < order:  # a short n-gram counts once for each different token that came before it
            seen = seen[~pd.Index(grams[k + 1][counted]).duplicated()]
        counts = np.bincount(seen, minlength=gram.max() + 1)
        context_of = np.zeros_like(counts)
        context_of[gram] = context

        # Take a little from each count, and share it out as the shorter model would.
        taken = discounts(counts)[np.minimum(counts, 3)]
        total, spare = (np.bincount(context_of, w)[context[scored]] for w in (counts, taken))
        p = np.divide((counts - taken)[gram[scored]] + spare * p, total, out=p, where=total > 0)
    return p


def discounts(counts: NDArray[np.int64]) -> NDArray[np.float64]:
    """What to take from a count of 0, 1, 2, and 3 or more."""
    n = np.bincount(np.minimum(counts, 5), minlength=6)[1:5] + 1.0  # the 1 rescues a tiny text
    r = np.arange(1, 4)
    estimate = r - (r + 1) * n[0] / (n[0] + 2 * n[1]) * n[1:] / n[:-1]
    return np.concatenate([[0], np.clip(estimate, 0.1, r)])
