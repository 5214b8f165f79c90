"""From a method's scores to ranked senses, with the fallback that all methods share."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wsdtag.lexicon.candidates import Candidates
from wsdtag.methods.base import Context, Method, Query
from wsdtag.methods.baselines import frequency_scores

SOURCES = ("model", "mfs", "only", "taught")


class Rankings(NamedTuple):
    """Query i's senses are senses[bounds[i]:bounds[i + 1]], the best first."""

    senses: list[int]
    probabilities: list[float]
    bounds: list[int]
    sources: list[str]  # of each query's best sense


def rank(method: Method, context: Context, queries: Sequence[Query]) -> Rankings:
    if not queries:
        return Rankings([], [], [0], [])
    candidates = Candidates([query.entry.senses for query in queries])
    scores = method.scores(context, queries, candidates)
    unscored = np.isinf(candidates.best(scores))
    if unscored.any():
        fallback = frequency_scores(method.lexicon, candidates)
        scores = np.where(unscored[candidates.owners], fallback, scores)
    order = candidates.ranking(scores)
    senses = candidates.senses[order]
    kinds = np.where(candidates.sizes == 1, SOURCES.index("only"), unscored)
    if taught := method.lexicon.taught_senses:
        best = senses[candidates.bounds[:-1]].tolist()
        kinds[[sense in taught for sense in best]] = SOURCES.index("taught")
    return Rankings(
        senses.tolist(),
        candidates.probabilities(scores)[order].astype(float).round(3).tolist(),
        candidates.bounds.tolist(),
        [SOURCES[kind] for kind in kinds.tolist()],
    )
