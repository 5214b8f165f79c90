"""The two numbers that are fitted on development data after training."""

import random
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from wsdtag.corpora.cases import Case
from wsdtag.lexicon.candidates import Candidates, Floats
from wsdtag.lexicon.lexicon import Entry
from wsdtag.methods.base import Method
from wsdtag.methods.prototype import PrototypeMethod
from wsdtag.model.prototypes import unit
from wsdtag.teaching.method import margins

TEMPERATURES = np.geomspace(0.05, 200, 240)
TAUGHT_EXAMPLES = 5
SWALLOWED_SHARE = 0.04  # of a word's other uses, which a taught sense may take


def fit_temperature(method: Method, cases: Sequence[Case]) -> float:
    """The temperature at which the best answer's confidence predicts best whether it is right."""
    losses = np.zeros(len(TEMPERATURES))
    for case in cases:
        candidates = Candidates([query.entry.senses for query in case.queries])
        scores = np.maximum(method.scores(case.context, case.queries, candidates), -1e9)
        best = candidates.ranking(scores)[candidates.bounds[:-1]]
        right = [s in gold for s, gold in zip(candidates.senses[best], case.gold, strict=True)]
        for number, temperature in enumerate(TEMPERATURES):
            confidence = candidates.probabilities(scores / temperature)[best]
            losses[number] += np.square(confidence - right).sum()
    return round(float(TEMPERATURES[losses.argmin()]), 3) if cases else 1.0


def fit_teaching_margin(method: PrototypeMethod, cases: Sequence[Case]) -> float:
    """Teach each common sense as if it were new, and see what margin keeps it off other uses."""
    uses: dict[Entry, dict[int, list[Floats]]] = defaultdict(lambda: defaultdict(list))
    for case in cases:
        vectors = unit(method.vectors(case.context, case.queries))
        for query, gold, vector in zip(case.queries, case.gold, vectors, strict=True):
            if len(gold) == 1:
                uses[query.entry][gold[0]].append(vector)
    chance = random.Random(0)
    found, weights = [], []
    for entry, by_sense in uses.items():
        prototypes = method.table.prototypes(np.array(entry.senses))
        # Only right answers can be lost.
        right = [
            (sense, vector, prototypes[best])
            for sense, examples in by_sense.items()
            for vector in examples
            if entry.senses[best := int((prototypes @ vector).argmax())] == sense
        ]
        for taught, examples in by_sense.items():
            others = [(vector, rival) for sense, vector, rival in right if sense != taught]
            if others and len(examples) >= TAUGHT_EXAMPLES:
                words, rivals = map(np.array, zip(*others, strict=True))
                drawn = np.array(chance.sample(examples, TAUGHT_EXAMPLES))
                found += margins(words, drawn, unit(rivals)).tolist()
                weights += [1 / len(others)] * len(others)
    if not found:
        return method.scoring.teaching_margin
    margin = np.quantile(found, 1 - SWALLOWED_SHARE, weights=weights, method="inverted_cdf")
    return round(float(margin), 3)
