"""Naive Bayes, the decision list and kNN at tagging time: tables from features to weights."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from wsdtag.lexicon.candidates import Candidates, Floats, Indexes, expand
from wsdtag.lexicon.lexicon import CACHED_WORDS, Entry, Lexicon
from wsdtag.lexicon.tables import Arrays, IndexedStrings, Strings
from wsdtag.methods.base import Context, Query
from wsdtag.methods.baselines import frequency_scores
from wsdtag.methods.features import WORD_SHIFT, Features, describe, extract

SHOWN = 5  # features or neighbours, as evidence


class Hits(NamedTuple):
    """The table's cells for the features that some queries have."""

    queries: Indexes
    features: Features
    columns: Indexes  # senses; for kNN, training examples
    values: Floats
    known: Indexes  # for each query, how many of its features the table has


class _FeatureMethod:
    def __init__(self, lexicon: Lexicon, arrays: Arrays, settings: Mapping[str, Any]) -> None:
        self.lexicon = lexicon
        self._arrays, self._settings = arrays, settings
        self._vocabulary = IndexedStrings(arrays, "vocabulary")
        self._number = lru_cache(CACHED_WORDS)(self._find)

    def _find(self, string: str) -> int:
        place = self._vocabulary.find(string)
        return 0 if place is None else place + 1

    def _rows(self, context: Context, queries: Sequence[Query]) -> tuple[Indexes, Indexes]:
        """The table's row for each feature that it has, and the query with that feature."""
        groups = self._settings["features"]
        features, owners = extract(context, queries, self.lexicon, self._number, groups)
        table = self._arrays["features"]  # ends with a number above every feature
        rows = table.searchsorted(features)
        known = table[rows] == features
        return rows[known], owners[known]

    def _hits(self, context: Context, queries: Sequence[Query]) -> Hits:
        rows, owners = self._rows(context, queries)
        cells, sources = expand(self._arrays["bounds"], rows)
        return Hits(
            owners[sources],
            self._arrays["features"][rows[sources]],
            self._arrays["columns"][cells],
            self._arrays["values"][cells],
            np.bincount(owners, minlength=len(queries)),
        )

    def _places(self, queries: Indexes, senses: Indexes, candidates: Candidates) -> Indexes:
        """Where each pair is among the candidates, or one past the end for a removed sense."""
        pairs = np.append(candidates.owners << 32 | candidates.senses, 2**62)
        wanted = queries << 32 | senses
        places = pairs.searchsorted(wanted)
        return np.where(pairs[places] == wanted, places, len(candidates.senses))

    def _strongest(self, context: Context, query: Query, count: int) -> list[list[str]]:
        hits = self._hits(context, [query])
        cells = set(
            zip(
                *(part.tolist() for part in (hits.values, hits.columns, hits.features)), strict=True
            )
        )
        ranked = sorted(cells, reverse=True)
        return [
            [f"{describe(f, self._vocabulary)} ({v:+.2f})" for v, s, f in ranked if s == sense][
                :count
            ]
            for sense in query.entry.senses
        ]


class NaiveBayes(_FeatureMethod):
    """A cell is what a feature's log likelihood gains over that of one the sense never had."""

    def scores(self, context: Context, queries: Sequence[Query], candidates: Candidates) -> Floats:
        hits = self._hits(context, queries)
        places = self._places(hits.queries, hits.columns, candidates)
        gains = np.bincount(places, hits.values, len(candidates.senses) + 1)[:-1]
        unseen = self._arrays["unseen"][candidates.senses] * hits.known[candidates.owners]
        return np.asarray(self._arrays["prior"][candidates.senses] + unseen + gains, np.float32)

    def evidence(self, context: Context, query: Query) -> list[list[str]]:
        return self._strongest(context, query, SHOWN)


class DecisionList(_FeatureMethod):
    """A cell is a rule and its strength. The strongest that applies decides."""

    def scores(self, context: Context, queries: Sequence[Query], candidates: Candidates) -> Floats:
        hits = self._hits(context, queries)
        strengths = np.zeros(len(candidates.senses) + 1, np.float32)
        np.maximum.at(strengths, self._places(hits.queries, hits.columns, candidates), hits.values)
        scores = strengths[:-1] + 1e-4 * frequency_scores(self.lexicon, candidates)
        seen = self.lexicon.arrays["sense.count"][candidates.senses] > 0
        fired = candidates.best(strengths[:-1])[candidates.owners] > 0
        return np.where(seen & fired, scores, -np.inf).astype(np.float32)

    def evidence(self, context: Context, query: Query) -> list[list[str]]:
        return [[f"rule: {line}" for line in lines] for lines in self._strongest(context, query, 1)]

    def rules(self, entry: Entry) -> Iterator[tuple[float, str, str]]:
        """A word's list in order: each rule's strength, condition and sense."""
        word = self.lexicon.word_number(entry)
        table = self._arrays["features"]
        rows = np.arange(*table.searchsorted([word << WORD_SHIFT, (word + 1) << WORD_SHIFT]))
        for row in rows[np.argsort(-self._arrays["values"][rows], kind="stable")].tolist():
            sense = self.lexicon.key(int(self._arrays["columns"][row]))
            strength = round(float(self._arrays["values"][row]), 2)
            yield strength, describe(int(table[row]), self._vocabulary), sense


class NearestNeighbours(_FeatureMethod):
    """A cell is a feature's value in a training example. Examples have unit length,
    so the nearest by Euclidean distance are those with the largest product."""

    def scores(self, context: Context, queries: Sequence[Query], candidates: Candidates) -> Floats:
        found = list(self._neighbours(context, queries))
        owners = np.arange(len(queries)).repeat([len(examples) for examples in found])
        senses = self._arrays["example.sense"][np.concatenate(found)]
        places = self._places(owners, senses, candidates)
        votes = np.bincount(places, minlength=len(candidates.senses) + 1)[:-1]
        with np.errstate(divide="ignore"):
            scores = np.log(votes) + 1e-4 * frequency_scores(self.lexicon, candidates)
        return np.asarray(scores, np.float32)

    def evidence(self, context: Context, query: Query) -> list[list[str]]:
        examples = next(self._neighbours(context, [query])).tolist()
        texts, senses = Strings(self._arrays, "example.text"), self._arrays["example.sense"]
        return [
            [f"neighbour: {texts[example]}" for example in examples if senses[example] == sense]
            for sense in query.entry.senses
        ]

    def _neighbours(self, context: Context, queries: Sequence[Query]) -> Iterator[Indexes]:
        """A query at a time, since a common word's features each have thousands of cells."""
        rows, owners = self._rows(context, queries)
        limits = self._arrays["bounds"].data
        columns, values, k = self._arrays["columns"], self._arrays["values"], self._settings["k"]
        for own in np.split(rows, owners.searchsorted(np.arange(1, len(queries)))):
            if not len(own):
                yield own
                continue
            runs = [slice(limits[row], limits[row + 1]) for row in set(own.tolist())]
            examples = np.concatenate([columns[run] for run in runs])
            first = examples.min()
            products = np.bincount(examples - first, np.concatenate([values[run] for run in runs]))
            nearest = (-products).argpartition(min(k, len(products)) - 1)[:k]
            yield first + nearest[products[nearest] > 0]


CLASSICAL_METHODS: dict[str, type[NaiveBayes | DecisionList | NearestNeighbours]] = {
    "naive-bayes": NaiveBayes,
    "decision-list": DecisionList,
    "yarowsky": DecisionList,
    "knn": NearestNeighbours,
}
