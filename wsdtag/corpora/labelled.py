"""The records that every training corpus is read into."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

NO_USUAL_TAG = ""  # first among a token's tags: it is unlabelled unless a treebank has it so


class Instance(NamedTuple):
    """A word or multiword with its right labels. Any one of them counts as correct."""

    tokens: tuple[int, ...]
    lemma: str
    pos: str
    labels: tuple[str, ...]


@dataclass(slots=True)
class LabelledSentence:
    words: list[str]
    instances: list[Instance] = field(default_factory=list)
    tags: dict[int, tuple[str, ...]] = field(default_factory=dict)  # the tags a token may have
    cues: dict[tuple[int, int], bool] = field(default_factory=dict)  # by token and cue
    lemmas: list[str] | None = None  # as the corpus gives them,
    upos: list[str] | None = None  # for the methods that have no encoder


class LabelledDocument(NamedTuple):
    name: str
    sentences: list[LabelledSentence]


def count_labels(documents: Iterable[LabelledDocument]) -> Counter[tuple[str, str, str]]:
    """Occurrences by lemma, part of speech and label."""
    return Counter(
        (instance.lemma, instance.pos, label)
        for document in documents
        for sentence in document.sentences
        for instance in sentence.instances
        for label in instance.labels
    )
