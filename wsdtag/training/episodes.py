"""MetricWSD's episodes (Algorithm 1 of Chen, Xia and Chen, 2021) and their loss."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from wsdtag.lexicon.candidates import Indexes
from wsdtag.training.settings import PaperSettings

COSINE_SCALE = 10.0


class Episode(NamedTuple):
    """Places among one word's examples."""

    support: Indexes
    queries: Indexes


def is_trainable(senses: Sequence[int]) -> bool:
    """The appendix skips a word with one sense, or with one example of each."""
    return 1 < len(set(senses)) < len(senses)


def sample_episode(
    senses: Indexes, settings: PaperSettings, chance: np.random.Generator
) -> Episode:
    """Algorithm 1 for one word, given the sense of each of its examples."""
    order = chance.permutation(len(senses))
    size = max(round(settings.support_ratio * len(senses)), 1)
    support, queries = order[:size], order[size:]
    if len(support) <= settings.max_support:
        return Episode(support, queries)
    weights = np.ones(size)
    if settings.sampling == "balanced":
        _, kinds, sizes = np.unique(senses[support], return_inverse=True, return_counts=True)
        weights = 1 / sizes[kinds]
    kept = chance.choice(support, settings.max_support, replace=False, p=weights / weights.sum())
    return Episode(kept, np.concatenate([queries, np.setdiff1d(support, kept)]))


def usable_part(
    episode: Episode, senses: Indexes, most_queries: int, chance: np.random.Generator
) -> Episode | None:
    """Cap the queries, and drop those whose sense has no support. None if no choice is left."""
    supported = np.unique(senses[episode.support])
    queries = episode.queries[np.isin(senses[episode.queries], supported)]
    if len(supported) < 2 or not len(queries):
        return None
    return Episode(episode.support, chance.permutation(queries)[:most_queries])


def episode_loss(
    support: Tensor,
    support_senses: Tensor,
    queries: Tensor,
    senses: Tensor,
    *,
    cosine: bool = False,
) -> Tensor:
    """The queries' mean negative log likelihood, by likeness to each sense's support mean."""
    kinds, classes = support_senses.unique(return_inverse=True)
    members = functional.one_hot(classes).T.to(support.dtype)
    prototypes = members @ support / members.sum(1, keepdim=True)
    if cosine:
        prototypes = functional.normalize(prototypes)
        queries = COSINE_SCALE * functional.normalize(queries)
    return functional.cross_entropy(queries @ prototypes.T, torch.searchsorted(kinds, senses))
