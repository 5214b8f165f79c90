"""Taught prototypes in competition with a model's own."""

from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from wsdtag.lexicon.candidates import Candidates, Floats
from wsdtag.lexicon.lexicon import Entry, Lexicon
from wsdtag.lexicon.spelling import fold
from wsdtag.methods.base import Context, Query
from wsdtag.methods.prototype import PrototypeMethod
from wsdtag.model.prototypes import unit, word_vectors
from wsdtag.teaching.lessons import Lesson
from wsdtag.teaching.lexicon import TaughtLexicon

SHARPNESS = 20.0  # log odds for each unit of margin
NEAREST_SHARE = 0.3  # of the similarity to a taught sense; the rest is to its examples' mean
LEAN_SHARE = 0.4  # of the examples' own likeness to a rival that is forgiven
CONTEXT_WEIGHT = 0.5
CONTEXT_TOKENS = 30  # on each side
RIDGE = 0.1
RIDGE_SHARPNESS = 6.0
CERTAIN = 15.0  # log odds for a sentence that is itself an example


def margins(vectors: Floats, examples: Floats, rivals: Floats) -> Floats:
    """How much nearer each word is to a taught sense's examples than to its best rival.

    All are unit vectors: `vectors` and `rivals` have a row for each word.
    """
    mean = unit(examples.mean(0, keepdims=True))[0]
    nearness = (1 - NEAREST_SHARE) * vectors @ mean + NEAREST_SHARE * (vectors @ examples.T).max(1)
    result: Floats = nearness - ((vectors - LEAN_SHARE * mean) * rivals).sum(1)
    return result


class _Course(NamedTuple):
    """What one word was taught."""

    columns: list[int]  # the taught senses' places among the word's
    examples: list[Floats]  # each one's unit vectors
    centre: Floats
    weights: Floats  # (features, taught senses): a ridge fit that tells them apart
    verbatim: dict[tuple[str, ...], int]


class TaughtMethod:
    def __init__(self, base: PrototypeMethod, lessons: dict[int, list[Lesson]]) -> None:
        assert isinstance(base.lexicon, TaughtLexicon)
        self.base = base
        self.lexicon: Lexicon = base.lexicon
        self._is_withdrawn = base.lexicon.is_withdrawn
        self.lessons = lessons
        self._course = cache(self._study)  # examples are encoded when their word first occurs

    def scores(self, context: Context, queries: Sequence[Query], candidates: Candidates) -> Floats:
        scores = self.base.scores(context, queries, candidates)
        uses: dict[Entry, list[int]] = {}
        for number, query in enumerate(queries):
            if len(query.entry.senses) > 1 and self.lexicon.is_taught(query.entry):
                uses.setdefault(query.entry, []).append(number)
        for entry, numbers in uses.items():
            places = candidates.bounds[numbers][:, None] + np.arange(len(entry.senses))
            chosen = [queries[number] for number in numbers]
            scores[places] = self._compete(entry, context, chosen, scores[places])
        return scores

    def evidence(self, context: Context, query: Query) -> list[list[str]]:
        return self.base.evidence(context, query)

    def _compete(
        self, entry: Entry, context: Context, queries: list[Query], shipped: Floats
    ) -> Floats:
        """shipped: (uses, senses), the model's own scores. Returns the same with the taught."""
        course = self._course(entry)
        shipped[:, [self._is_withdrawn(sense, True) for sense in entry.senses]] = -np.inf
        outputs = context.outputs(self.base.session)
        vectors, features = self._describe(outputs, [query.tokens for query in queries])
        prototypes = unit(self.base.table.prototypes(np.array(entry.senses)))
        taught = np.zeros((len(queries), len(course.columns)), np.float32)
        for number, (column, examples) in enumerate(
            zip(course.columns, course.examples, strict=True)
        ):
            rivals = shipped.copy()
            rivals[:, column] = -np.inf
            if np.isfinite(rivals).any():
                margin = margins(vectors, examples, prototypes[rivals.argmax(1)])
                lead = SHARPNESS * (margin - self.base.scoring.teaching_margin)
                taught[:, number] = rivals.max(1) + lead
        if len(course.columns) > 1:
            told_apart = RIDGE_SHARPNESS * (features - course.centre) @ course.weights
            taught = taught.max(1, keepdims=True) + told_apart - told_apart.max(1, keepdims=True)
        shipped[:, course.columns] = np.maximum(shipped[:, course.columns], taught)
        for row, query in zip(shipped, queries, strict=True):
            place = query.tokens[0] - context.starts[query.sentence]
            said = course.verbatim.get(_wording(context.sentences[query.sentence].tokens, place))
            if said is not None:
                row[said] = row.max() + CERTAIN
        return shipped

    def _describe(
        self, outputs: Floats, groups: Sequence[tuple[int, ...]]
    ) -> tuple[Floats, Floats]:
        """Each word's unit vector, and that beside the mean of its neighbours'."""
        width = self.base.table.width
        vectors = unit(word_vectors(outputs, groups, width))
        around = [
            unit(outputs[max(first - CONTEXT_TOKENS, 0) : first + CONTEXT_TOKENS, :width]).mean(0)
            for first, *_ in groups
        ]
        return vectors, np.hstack([vectors, CONTEXT_WEIGHT * unit(np.array(around))])

    def _study(self, entry: Entry) -> _Course:
        columns = [column for column, sense in enumerate(entry.senses) if sense in self.lessons]
        examples, rows, classes, verbatim = [], [], [], {}
        for number, column in enumerate(columns):
            lessons = self.lessons[entry.senses[column]]
            described = [
                self._describe(self.base.session.encode(lesson.sentences), [lesson.tokens])
                for lesson in lessons
            ]
            examples.append(np.concatenate([vector for vector, _ in described]))
            rows += [features for _, features in described]
            classes += [number] * len(lessons)
            for sentences, (first, *_), _, _ in lessons:
                for start, words in zip(
                    accumulate(map(len, sentences), initial=0), sentences, strict=False
                ):
                    if start <= first < start + len(words):
                        verbatim[_wording(words, first - start)] = column
        centre, weights = _ridge(np.concatenate(rows), np.array(classes))
        return _Course(columns, examples, centre, weights, verbatim)


def _ridge(features: Floats, classes: np.ndarray) -> tuple[Floats, Floats]:
    """Least squares on one-hot labels, with every class weighing the same."""
    sizes = np.bincount(classes)
    share = (sizes.mean() / sizes)[classes, None]
    centre = (features * share).mean(0)
    weighted = (features - centre) * share
    gram = weighted.T @ (features - centre) + RIDGE * sizes.mean() ** 0.5 * np.eye(len(centre))
    weights = np.linalg.solve(gram, weighted.T @ np.eye(len(sizes))[classes])
    return centre.astype(np.float32), weights.astype(np.float32)


def _wording(words: Sequence[str], place: int) -> tuple[str, ...]:
    """The letters before and from a word, whatever the spacing, case and punctuation."""
    sides = (words[:place], words[place:])
    return tuple("".join(filter(str.isalnum, fold(" ".join(side)))) for side in sides)
