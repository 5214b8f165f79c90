"""The two methods that ignore context."""

from collections.abc import Sequence

import numpy as np

from wsdtag.lexicon.candidates import Candidates, Floats
from wsdtag.lexicon.lexicon import Lexicon
from wsdtag.methods.base import Context, Query


def frequency_scores(lexicon: Lexicon, candidates: Candidates) -> Floats:
    """Log counts, smoothed so that ties and unseen words follow WordNet's order."""
    counts = lexicon.arrays["sense.count"][candidates.senses]
    scores: Floats = np.log(counts + 0.9 / (1 + candidates.ranks) ** 2, dtype=np.float32)
    return scores


class FirstSense:
    """Confidence is a Zipf curve over WordNet's order, not a measured rate."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon

    def scores(self, context: Context, queries: Sequence[Query], candidates: Candidates) -> Floats:
        return -2 * np.log1p(candidates.ranks, dtype=np.float32)

    def evidence(self, context: Context, query: Query) -> list[list[str]]:
        return [[f"WordNet's sense {rank}"] for rank, _ in enumerate(query.entry.senses, 1)]


class MostFrequentSense:
    """Scores nothing, so that every word takes the tagger's fallback."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = Lexicon({**lexicon.arrays, "sense.count": lexicon.corpus_counts()})

    def scores(self, context: Context, queries: Sequence[Query], candidates: Candidates) -> Floats:
        return np.full(len(candidates.senses), -np.inf, np.float32)

    def evidence(self, context: Context, query: Query) -> list[list[str]]:
        return [[f"{self.lexicon.count(sense)} times in SemCor"] for sense in query.entry.senses]
