"""What the tagger gives a method, and what it gets back."""

from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, chain
from typing import TYPE_CHECKING, NamedTuple, Protocol

from wsdtag.document import Sentence
from wsdtag.lexicon.candidates import Candidates, Floats
from wsdtag.lexicon.lexicon import Entry, Lexicon

if TYPE_CHECKING:
    from wsdtag.model.session import EncoderSession


class Query(NamedTuple):
    """A word whose senses are to be scored."""

    sentence: int
    tokens: tuple[int, ...]  # numbered through the passage
    entry: Entry


class Context:
    """A passage's sentences. By the time a method sees them, they have tags and lemmas."""

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self.sentences = sentences
        self.starts = list(accumulate((len(s.tokens) for s in sentences), initial=0))
        self.queries: list[Query] = []  # all of the passage's
        self._outputs: dict[EncoderSession, Floats] = {}

    @cached_property
    def words(self) -> list[str]:
        return list(chain.from_iterable(sentence.tokens for sentence in self.sentences))

    def outputs(self, session: "EncoderSession") -> Floats:
        """The passage encoded, once for both its analysis and its senses."""
        if session not in self._outputs:
            self._outputs[session] = session.encode([s.tokens for s in self.sentences])
        return self._outputs[session]


class Method(Protocol):
    """Implementations are called from several threads at once."""

    lexicon: Lexicon

    def scores(self, context: Context, queries: Sequence[Query], candidates: Candidates) -> Floats:
        """A log-probability, up to a constant for each word, for every candidate.

        Minus infinity rules a sense out. A word with no other score gets its most frequent sense.
        """

    def evidence(self, context: Context, query: Query) -> list[list[str]]:
        """For each of the word's senses, lines that show a reader why it scored as it did."""
