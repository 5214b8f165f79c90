"""The paired bootstrap: every system is scored on the same resamples of the instances."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wsdtag.formats.keys import Keys
from wsdtag.scoring.f1 import credit

RESAMPLES = 2000
SEED = 0


class Comparison(NamedTuple):
    """95% intervals of a system's F1, and of its difference from the first system's."""

    low: float
    high: float
    difference: float
    difference_low: float
    difference_high: float
    p: float  # two-sided; ties count, so identical systems get 1


def compare(gold: Keys, systems: Sequence[Keys], ids: Sequence[str]) -> list[Comparison]:
    answered = np.array([[name in answers for name in ids] for answers in systems], float)
    earned = np.array(
        [[credit(a[name], gold[name]) if name in a else 0 for name in ids] for a in systems], float
    )

    def f1(weights: np.ndarray) -> np.ndarray:
        scores: np.ndarray = 200 * (earned @ weights) / (answered @ weights + len(ids))
        return scores

    chance = np.random.default_rng(SEED)
    draws = (chance.integers(len(ids), size=len(ids)) for _ in range(RESAMPLES))
    samples = np.array([f1(np.bincount(draw, minlength=len(ids))) for draw in draws]).T
    observed = f1(np.ones(len(ids)))
    comparisons = []
    for own, score in zip(samples, observed, strict=True):
        gaps, gap = own - samples[0], float(score - observed[0])
        as_extreme = int((np.abs(gaps - gap) >= abs(gap) - 1e-9).sum())
        low, high, gap_low, gap_high = np.percentile([own, gaps], [2.5, 97.5], axis=1).T.flat
        p = (as_extreme + 1) / (RESAMPLES + 1)
        comparisons.append(Comparison(low, high, gap, gap_low, gap_high, p))
    return comparisons
