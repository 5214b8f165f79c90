"""Yarowsky's bootstrapping: a decision list grown from a few seed collocations."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from wsdtag.corpora.cases import Case, cases_of
from wsdtag.corpora.keyed import read_keyed_corpus
from wsdtag.corpora.labelled import LabelledDocument
from wsdtag.corpora.occurrences import documents_with
from wsdtag.corpora.training_data import TrainingData, describe_file
from wsdtag.corpora.wordnet import compile_lexicon
from wsdtag.errors import WsdtagError
from wsdtag.formats.examples import read_examples
from wsdtag.formats.source import Source
from wsdtag.lexicon.candidates import Indexes
from wsdtag.lexicon.lexicon import Lexicon
from wsdtag.methods.features import WINDOW
from wsdtag.progress import say
from wsdtag.tagger import Tagger
from wsdtag.teaching.lessons import check_label
from wsdtag.teaching.lexicon import Label
from wsdtag.training.classical import RULE_SMOOTHING, Cells, Featurizer, finish, rule_strengths
from wsdtag.training.request import Product, Request

GROWING_ROUNDS = 20
GROWTH_SMOOTHING = 0.3
UNLABELLED_DOUBT = 0.1
DISCOURSE_MAJORITY = 0.7
MOST_ROUNDS = 100
UNLABELLED = -1

Seeds = Mapping[Label, list[str]]


def train_yarowsky(request: Request) -> tuple[Product, TrainingData]:
    tagger = Tagger()
    seeds = _read_seeds(request, tagger.lexicon)
    lexicon = compile_lexicon(Counter(seeds.keys()), {})
    words = {label[:2] for label in seeds}
    documents = [
        document
        for path in request.unlabelled
        for document in documents_with(words, Source(path), tagger)
    ]
    cases = list(cases_of(documents, lexicon))
    seeded = np.array([sense for case in cases for sense in _seed_senses(case, seeds, lexicon)])
    for label in seeds:
        if _sense(label, lexicon) not in seeded:
            raise WsdtagError(
                f"{request.seeds}: no use of '{label.lemma}' in the text has a seed of "
                f"'{label.name}' nearby. Add seeds that occur in it, or more text."
            )
    discourses = np.unique([c.doc for c in cases for _ in c.queries], return_inverse=True)[1]
    featurizer = Featurizer(lexicon, request.classical.features)
    smoothing = request.classical.smoothing or RULE_SMOOTHING
    cells, counts = [], lexicon.arrays["sense.count"]
    for examples, features, matrix in featurizer.by_word(cases):
        labels, classes = np.unique(np.append(seeded[examples], UNLABELLED), return_inverse=True)
        labels, classes = labels[1:], classes[:-1] - 1
        groups = discourses[examples] if request.classical.discourse else None
        classes = bootstrap(matrix, classes, groups)
        done = classes != UNLABELLED
        say(f"labelled {done.sum()} of {len(done)} uses")
        best, strengths = rule_strengths(matrix[done], classes[done], smoothing)
        kept = strengths > 0
        cells.append(Cells(features[kept], labels[best[kept]], strengths[kept]))
        counts[labels] = np.bincount(classes[done], minlength=len(labels))
    names = {"seeds": [request.seeds], "unlabelled": request.unlabelled, "dev": request.dev or ()}
    description = {k: ", ".join(map(describe_file, filter(None, v))) for k, v in names.items()}
    dev: list[LabelledDocument] = read_keyed_corpus(*request.dev) if request.dev else []
    data = TrainingData([], [], dev, lexicon, description)
    return finish(request, data, featurizer, cells, {}), data


def bootstrap(matrix: Any, seeded: Indexes, discourses: Indexes | None) -> Indexes:
    """Label the rows of a sparse (uses, features) matrix, until a round brings nothing new.

    Each round relabels all uses, and keeps a larger share of each sense's surest ones.
    """
    present = (matrix > 0).astype(float).tocoo()
    classes, senses = seeded, int(seeded.max()) + 1
    history = set()
    for number in range(1, MOST_ROUNDS):
        votes = _votes(present, classes, senses)
        second, first = np.sort(votes, axis=1)[:, -2:].T
        classes = np.full(len(seeded), UNLABELLED)
        for sense in range(senses):
            won = np.flatnonzero((votes[:, sense] == first) & (first > second))
            kept = len(won) * number // GROWING_ROUNDS
            classes[won[np.argsort((second - first)[won], kind="stable")[:kept]]] = sense
        if discourses is not None:
            classes = _one_sense_per_discourse(classes, discourses, senses)
        classes = np.where(seeded == UNLABELLED, classes, seeded)
        if number > GROWING_ROUNDS and classes.tobytes() in history:
            break
        history.add(classes.tobytes())
    return classes


def _votes(present: Any, classes: Indexes, senses: int) -> np.ndarray:
    """(uses, senses). One sense per collocation: each of a use's features votes for one sense.

    Left to the strongest rule alone, one sense soon takes common words and then every use. So a
    rule is judged without the use's own label, with all senses weighing the same, and is doubted
    while most of its uses are unlabelled.
    """
    labels = classes[:, None] == np.arange(senses)
    counts = present.T @ labels.astype(float)
    unlabelled = present.sum(0) - counts.sum(1)
    sizes = labels.sum(0)
    others = (counts[present.col] - labels[present.row]) * sizes.mean() / sizes
    best = others.max(1)
    against = others.sum(1) - best + UNLABELLED_DOUBT * unlabelled[present.col]
    strengths = np.log((best + GROWTH_SMOOTHING) / (against + GROWTH_SMOOTHING)).clip(0)
    votes = np.zeros(labels.shape)
    np.add.at(votes, (present.row, others.argmax(1)), strengths**2)
    return votes


def _one_sense_per_discourse(classes: Indexes, discourses: Indexes, senses: int) -> Indexes:
    done = classes != UNLABELLED
    votes = np.zeros((discourses.max() + 1, senses))
    np.add.at(votes, (discourses[done], classes[done]), 1)
    clear = votes.max(1) > DISCOURSE_MAJORITY * votes.sum(1)
    return np.where(clear[discourses], votes.argmax(1)[discourses], classes)


def _read_seeds(request: Request, lexicon: Lexicon) -> Seeds:
    assert request.seeds is not None
    seeds: dict[Label, list[str]] = {}
    spellings: dict[tuple[str, str], str] = {}
    for row in read_examples(request.seeds, "collocation"):
        try:
            seeds.setdefault(check_label(row, lexicon, spellings), []).append(row.example)
        except WsdtagError as error:
            raise Source(request.seeds).error(row.line, str(error)) from None
    senses = Counter(label[:2] for label in seeds)
    if min(senses.values(), default=0) < 2:
        raise WsdtagError(f"{request.seeds}: each word needs seeds for two senses or more.")
    return seeds


def _sense(label: Label, lexicon: Lexicon) -> int:
    entry = lexicon.entry(label.lemma, label.pos)
    assert entry is not None
    return next(sense for sense in entry.senses if lexicon.key(sense) == label.name)


def _seed_senses(case: Case, seeds: Seeds, lexicon: Lexicon) -> Iterator[int]:
    """For each use, the sense whose seeds alone are within the window."""

    def stems(words: Sequence[str]) -> str:
        return f" {' '.join(map(lexicon.stem, words))} "

    for query in case.queries:
        near = stems(
            case.context.words[max(query.tokens[0] - WINDOW, 0) : query.tokens[-1] + WINDOW + 1]
        )
        found = [
            label
            for label, collocations in seeds.items()
            if label[:2] == query.entry[:2] and any(stems(c.split()) in near for c in collocations)
        ]
        yield _sense(found[0], lexicon) if len(found) == 1 else UNLABELLED
