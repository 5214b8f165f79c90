"""Training Naive Bayes, the decision list and kNN: one small model for each word."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.naive_bayes import MultinomialNB

from wsdtag.corpora.cases import Case, answer_cases, cases_of, development_scores
from wsdtag.corpora.training_data import TrainingData
from wsdtag.errors import WsdtagError
from wsdtag.lexicon.candidates import Indexes
from wsdtag.lexicon.lexicon import Lexicon
from wsdtag.lexicon.tables import IndexedStrings, Strings
from wsdtag.methods.classical import CLASSICAL_METHODS
from wsdtag.methods.features import STRING_BITS, WORD_SHIFT, Features, extract
from wsdtag.model import folder
from wsdtag.model.storage import dump_arrays
from wsdtag.progress import track
from wsdtag.training.request import Product, Request

RULE_SMOOTHING = 0.1
SHOWN_TOKENS = 8  # on each side of a neighbour


class WordExamples(NamedTuple):
    """One word's examples, as counts of its own features."""

    examples: Indexes  # numbered through the corpus
    features: Features
    counts: Any  # sparse (examples, features)


class Cells(NamedTuple):
    features: Features
    columns: NDArray[np.integer]
    values: NDArray[np.floating]


class Featurizer:
    """Extracts features while it gathers their vocabulary."""

    def __init__(self, lexicon: Lexicon, groups: Sequence[str]) -> None:
        self._lexicon, self._groups = lexicon, groups
        self.vocabulary: dict[str, int] = {}

    def by_word(self, cases: Iterable[Case]) -> Iterator[WordExamples]:
        """Examples are numbered in the order of the cases' queries."""
        all_features, all_owners, done = [], [], 0
        for case in cases:
            features, owners = extract(
                case.context, case.queries, self._lexicon, self._number, self._groups
            )
            all_features.append(features)
            all_owners.append(owners + done)
            done += len(case.queries)
        features, owners = np.concatenate(all_features), np.concatenate(all_owners)
        order = np.argsort(features, kind="stable")
        for part in np.split(order, np.flatnonzero(np.diff(features[order] >> WORD_SHIFT)) + 1):
            if len(part):
                distinct, columns = np.unique(features[part], return_inverse=True)
                examples, rows = np.unique(owners[part], return_inverse=True)
                yield WordExamples(
                    examples, distinct, csr_array((np.ones(len(part)), (rows, columns)))
                )

    def _number(self, string: str) -> int:
        if len(self.vocabulary) >= 2**STRING_BITS - 1:
            raise WsdtagError(
                "the corpus has over a million distinct words. Train on a part of it."
            )
        return self.vocabulary.setdefault(string, len(self.vocabulary) + 1)


def rule_strengths(counts: Any, classes: Indexes, smoothing: float) -> tuple[Indexes, np.ndarray]:
    """Each feature's likeliest class, and the smoothed log ratio of that class to all others."""
    by_class = (counts > 0).T @ np.eye(classes.max() + 1)[classes]
    best = by_class.max(1)
    return by_class.argmax(1), np.log((best + smoothing) / (by_class.sum(1) - best + smoothing))


def train_classical(request: Request, data: TrainingData) -> Product:
    settings, lexicon = request.classical, data.lexicon
    cases = list(cases_of(data.train, lexicon))
    senses = np.array([gold[0] for case in cases for gold in case.gold])
    featurizer = Featurizer(lexicon, settings.features)
    prior = np.full(len(lexicon.sense_synset), -np.inf, np.float32)
    unseen = np.zeros_like(prior)
    cells = []
    grouped: list[int] = []  # kNN numbers its examples word by word
    for examples, features, counts in featurizer.by_word(track(cases, "features")):
        labels, classes = np.unique(senses[examples], return_inverse=True)
        if len(labels) == 1:
            prior[labels] = 0
        elif request.method == "naive-bayes":
            alpha = settings.smoothing or 1.0
            model = MultinomialNB(alpha=alpha).fit(counts, classes)
            prior[labels] = model.class_log_prior_
            unseen[labels] = np.log(alpha / (model.feature_count_ + alpha).sum(1))
            rows, columns = model.feature_count_.nonzero()
            gains = model.feature_log_prob_[rows, columns] - unseen[labels[rows]]
            cells.append(Cells(features[columns], labels[rows], gains))
        elif request.method == "decision-list":
            best, strengths = rule_strengths(counts, classes, settings.smoothing or RULE_SMOOTHING)
            kept = strengths > 0
            cells.append(Cells(features[kept], labels[best[kept]], strengths[kept]))
        else:
            rows, columns = counts.nonzero()
            cells.append(
                Cells(features[columns], rows + len(grouped), np.bincount(rows)[rows] ** -0.5)
            )
            grouped += examples.tolist()
    arrays: dict[str, NDArray[Any]] = {"prior": prior, "unseen": unseen}
    if request.method == "knn":
        texts = list(_snippets(cases))
        arrays = Strings.pack("example.text", [texts[example] for example in grouped])
        arrays["example.sense"] = senses[grouped].astype(np.int32)
    return finish(request, data, featurizer, cells, arrays)


def finish(
    request: Request,
    data: TrainingData,
    featurizer: Featurizer,
    cells: Sequence[Cells],
    arrays: dict[str, NDArray[Any]],
) -> Product:
    """Sort the cells into a table, and score the model on development data."""
    nothing = Cells(np.zeros(0, np.int64), np.zeros(0, np.int32), np.zeros(0))
    features, columns, values = map(np.concatenate, zip(nothing, *cells, strict=True))
    order = np.argsort(features, kind="stable")
    distinct, starts = np.unique(features[order], return_index=True)
    arrays = (
        arrays
        | IndexedStrings.pack("vocabulary", list(featurizer.vocabulary))
        | {
            "features": np.append(distinct, np.iinfo(np.int64).max),
            "bounds": np.append(starts, len(order)).astype(np.int32),
            "columns": columns[order].astype(np.int32),
            "values": values[order].astype(np.float32),
        }
    )
    settings = asdict(request.classical)
    method = CLASSICAL_METHODS[request.method](data.lexicon, arrays, settings)
    scores = development_scores(answer_cases(method, cases_of(data.dev, data.lexicon)))
    files = {folder.FEATURES: dump_arrays(arrays), folder.LEXICON: dump_arrays(data.lexicon.arrays)}
    return {"settings": settings, "development": scores}, files


def _snippets(cases: Iterable[Case]) -> Iterator[str]:
    for case in cases:
        words = case.context.words
        for query in case.queries:
            first, last = query.tokens[0], query.tokens[-1] + 1
            marked = f"*{' '.join(words[first:last])}*"
            around = [
                *words[max(first - SHOWN_TOKENS, 0) : first],
                marked,
                *words[last : last + SHOWN_TOKENS],
            ]
            yield f"{' '.join(around)} [{case.doc}]"
