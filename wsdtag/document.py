"""The records that flow from a reader, through the tagger, to a writer."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

PASSAGE_TOKENS = 1000


class Target(NamedTuple):
    """A word or multiword that is to get a sense."""

    tokens: tuple[int, ...]
    lemma: str
    pos: str
    id: str = ""


class Alternative(NamedTuple):
    """One of a word's ranked senses."""

    sense: str
    synset: str
    confidence: float
    definition: str


class Word(NamedTuple):
    """A tagged word or multiword: one row of output. The first twelve fields are the TSV's."""

    doc: str
    id: str
    start: int
    end: int
    text: str
    lemma: str
    pos: str
    sense: str
    synset: str
    confidence: float
    source: str
    definition: str
    spans: tuple[tuple[int, int], ...]  # more than one for a split multiword
    offset: str
    supersense: str
    alternatives: tuple[Alternative, ...]  # the senses ranked after `sense`
    tokens: tuple[int, ...]  # places among the sentence's tokens


@dataclass(slots=True)
class Sentence:
    """A reader fills in what its format has, and the tagger the rest."""

    id: str
    start: int  # in the document, as `starts` are
    text: str
    tokens: list[str]
    starts: list[int]
    lemmas: list[str] | None = None
    tags: list[str] | None = None  # as in `text.tags`
    targets: list[Target] | None = None
    opens_paragraph: bool = False
    original: Any = None  # the reader's own record, for a writer of the same format
    words: list[Word] = field(default_factory=list)

    def spans(self, tokens: tuple[int, ...]) -> tuple[tuple[int, int], ...]:
        """The start and end of each unbroken run of these tokens."""
        if len(tokens) == 1:
            start = self.starts[tokens[0]]
            return ((start, start + len(self.tokens[tokens[0]])),)
        spans: list[tuple[int, int]] = []
        for token in tokens:
            start = spans.pop()[0] if token - 1 in tokens else self.starts[token]
            spans.append((start, self.starts[token] + len(self.tokens[token])))
        return tuple(spans)


@dataclass(slots=True)
class Passage:
    """Consecutive sentences of one document. Its answers depend on nothing outside it."""

    doc: str
    sentences: list[Sentence]
    ends_document: bool = True
    record: str | None = None  # the whole text, where the document is a line or a JSON record
    record_id: str = ""
    unknown: list[Target] = field(default_factory=list)  # given targets that the lexicon lacks


def tokenized_sentence(sentence_id: str, tokens: list[str], start: int) -> Sentence:
    """A sentence whose text is its tokens joined by single spaces."""
    starts = []
    place = start
    for token in tokens:
        starts.append(place)
        place += len(token) + 1
    return Sentence(sentence_id, start, " ".join(tokens), tokens, starts)


def passages_of(
    doc: str, sentences: Iterable[Sentence], record: str | None = None, record_id: str = ""
) -> Iterator[Passage]:
    """Cut a document into passages, of which even an empty one has one."""
    gathered: list[Sentence] = []
    size = 0
    for sentence in sentences:
        if gathered and size + len(sentence.tokens) > PASSAGE_TOKENS:
            yield Passage(doc, gathered, False, record, record_id)
            gathered, size = [], 0
        gathered.append(sentence)
        size += len(sentence.tokens)
    yield Passage(doc, gathered, True, record, record_id)
