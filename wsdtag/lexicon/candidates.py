"""The senses of many words in flat arrays, so that a passage is scored in a few operations."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Indexes = NDArray[np.intp]


def flatten(groups: Sequence[Sequence[int]]) -> tuple[Indexes, Indexes]:
    """The groups' numbers end to end, and the bounds of each group among them."""
    bounds = np.zeros(len(groups) + 1, np.intp)
    np.cumsum(np.fromiter(map(len, groups), np.intp, len(groups)), out=bounds[1:])
    return np.fromiter(chain.from_iterable(groups), np.intp, bounds[-1]), bounds


def expand(bounds: NDArray[np.integer], runs: NDArray[np.integer]) -> tuple[Indexes, Indexes]:
    """Every place within the chosen runs, and for each, which of `runs` it came from."""
    starts = bounds[runs].astype(np.intp)
    sizes = bounds[runs + 1] - starts
    owners = np.arange(len(runs)).repeat(sizes)
    return np.arange(len(owners)) + (starts - (sizes.cumsum() - sizes))[owners], owners


class Candidates:
    """Word i's senses are senses[bounds[i]:bounds[i + 1]]. Every word has at least one."""

    def __init__(self, senses: Sequence[Sequence[int]]) -> None:
        self.senses, self.bounds = flatten(senses)
        self.sizes = self.bounds[1:] - self.bounds[:-1]
        self.owners = np.arange(len(senses)).repeat(self.sizes)

    @property
    def ranks(self) -> Indexes:
        """Each candidate's place among its word's senses, from 0."""
        return np.arange(len(self.senses)) - self.bounds[self.owners]

    def best(self, scores: Floats) -> Floats:
        """Each word's highest score."""
        return np.maximum.reduceat(scores, self.bounds[:-1])

    def probabilities(self, scores: Floats) -> Floats:
        """A softmax within each word."""
        odds = np.exp(scores - self.best(scores)[self.owners])
        shares: Floats = odds / np.add.reduceat(odds, self.bounds[:-1])[self.owners]
        return shares

    def ranking(self, scores: Floats) -> Indexes:
        """The candidates' places, each word's best first. Ties go to the earlier sense."""
        return np.lexsort((-scores, self.owners))
