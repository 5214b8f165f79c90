"""The corpus that a training run learns from, and the data that judges it."""

import hashlib
import random
from dataclasses import dataclass
from pathlib import Path

from wsdtag.corpora.keyed import read_keyed_corpus
from wsdtag.corpora.labelled import LabelledDocument, count_labels
from wsdtag.corpora.semcor import read_semcor
from wsdtag.corpora.wordnet import compile_lexicon
from wsdtag.lexicon.lexicon import Lexicon

HELD_BACK_DOCUMENTS = 8
MANY_DOCUMENTS = 80
HELD_BACK_SENTENCE_STRIDE = 10  # in a corpus of few documents


@dataclass
class TrainingData:
    train: list[LabelledDocument]
    held_back: list[LabelledDocument]  # from the same corpus
    given_dev: list[LabelledDocument]
    lexicon: Lexicon  # with the labels and counts of `train`
    description: dict[str, str]  # for the manifest

    @property
    def dev(self) -> list[LabelledDocument]:
        return self.held_back + self.given_dev


def describe_file(path: Path) -> str:
    """A file's name and the start of its SHA-256."""
    with path.open("rb") as stream:
        return f"{path.name} {hashlib.file_digest(stream, 'sha256').hexdigest()[:12]}"


def load_training_data(
    corpus: tuple[Path, Path] | None, dev: tuple[Path, Path] | None, *, hold_back: bool = True
) -> TrainingData:
    """Each argument is a Raganato file and its keys. The default corpus is SemCor.

    Documents are held back when there is no `dev`, and always from SemCor,
    whose markup the analysis of raw text is fitted on.
    """
    given_dev = read_keyed_corpus(*dev) if dev else []
    documents = read_keyed_corpus(*corpus) if corpus else read_semcor()
    train, held_back = (
        _hold_back(documents) if hold_back and not (corpus and dev) else (documents, [])
    )
    description = {"corpus": ", ".join(map(describe_file, corpus)) if corpus else "SemCor 3.0"}
    if dev:
        description["dev"] = ", ".join(map(describe_file, dev))
    description["held_back"] = " ".join(document.name for document in held_back)
    lexicon = compile_lexicon(count_labels(train), count_labels(held_back))
    return TrainingData(train, held_back, given_dev, lexicon, description)


def _hold_back(
    documents: list[LabelledDocument],
) -> tuple[list[LabelledDocument], list[LabelledDocument]]:
    """The split ignores --seed, so that a teacher and its student hold back the same text."""
    if len(documents) < MANY_DOCUMENTS:
        stride = HELD_BACK_SENTENCE_STRIDE
        train = [
            LabelledDocument(name, [s for n, s in enumerate(sentences, 1) if n % stride])
            for name, sentences in documents
        ]
        held = [LabelledDocument(name, all_[stride - 1 :: stride]) for name, all_ in documents]
        return train, [document for document in held if document.sentences]
    sizes = [sum(len(s.instances) for s in document.sentences) for document in documents]
    median = sorted(sizes)[len(sizes) // 2]
    well_labelled = [number for number, size in enumerate(sizes) if size >= median]
    # Short documents, as in a lexical sample, are held back in greater number.
    wanted = max(HELD_BACK_DOCUMENTS, min(len(well_labelled) // 10, 5000 // max(median, 1)))
    chosen = set(random.Random(0).sample(well_labelled, wanted))
    return (
        [document for number, document in enumerate(documents) if number not in chosen],
        [documents[number] for number in sorted(chosen)],
    )
