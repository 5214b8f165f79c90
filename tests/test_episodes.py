"""The sampler against Algorithm 1 of the MetricWSD paper, and its loss against a worked case."""

import math

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from wsdtag.training.episodes import episode_loss, is_trainable, sample_episode, usable_part
from wsdtag.training.settings import PaperSettings


@given(
    st.lists(st.integers(0, 4), min_size=3, max_size=400), st.sampled_from(["balanced", "uniform"])
)
def test_support_and_queries_share_out_the_examples(senses, sampling):
    senses, chance = np.array(senses), np.random.default_rng(0)
    episode = sample_episode(senses, PaperSettings(sampling=sampling), chance)
    assert len(episode.support) == min(round(0.4 * len(senses)), 40)
    assert sorted([*episode.support, *episode.queries]) == list(range(len(senses)))
    if part := usable_part(episode, senses, 10, chance):
        assert 0 < len(part.queries) <= 10 and set(part.queries) <= set(episode.queries)
        assert set(senses[part.queries]) <= set(senses[part.support])


@pytest.mark.parametrize(("sampling", "share"), [("balanced", 0.5), ("uniform", 0.1)])
def test_the_rare_senses_share_of_the_support(sampling, share):
    senses, chance = np.repeat([0, 1], [9000, 1000]), np.random.default_rng(0)
    draws = [sample_episode(senses, PaperSettings(sampling=sampling), chance) for _ in range(200)]
    assert np.mean([senses[draw.support] for draw in draws]) == pytest.approx(share, abs=0.02)


def test_skipped_words():
    assert [is_trainable(senses) for senses in ([1, 1, 1], [1, 2], [1, 1, 2])] == [
        False,
        False,
        True,
    ]


def test_the_loss_on_a_worked_case():
    # The prototypes are (2, 0) for sense 7 and (0, 1) for sense 3.
    support, support_senses = torch.tensor([[1.0, 0], [0, 1], [3, 0]]), torch.tensor([7, 3, 7])
    # The first query scores 2 for its own sense and 1 for the other; the second 3 and 0.
    queries, senses = torch.tensor([[1.0, 1], [0, 3]]), torch.tensor([7, 3])
    expected = (math.log(1 + math.exp(-1)) + math.log(1 + math.exp(-3))) / 2
    assert episode_loss(support, support_senses, queries, senses).item() == pytest.approx(expected)
    # By cosine, the first query is as near to both, and the second scores 10 and 0.
    expected = (math.log(2) + math.log(1 + math.exp(-10))) / 2
    found = episode_loss(support, support_senses, queries, senses, cosine=True)
    assert found.item() == pytest.approx(expected)
