"""Key files: an instance id and one or more senses on each line."""

from collections.abc import Iterable

from wsdtag.document import Passage
from wsdtag.formats.source import Source
from wsdtag.formats.writer import Writer

Keys = dict[str, list[str]]


def read_keys(source: Source, lines: Iterable[tuple[int, str]] | None = None) -> Keys:
    """Each id's distinct senses. Lines with the same id merge, as in the official scorer."""
    keys: Keys = {}
    for number, line in source.lines() if lines is None else lines:
        fields = line.removeprefix("\ufeff").split()  # `cat` leaves a mark where files meet
        if not fields:
            continue
        if len(fields) < 2 or fields[0].startswith("<"):
            raise source.error(
                number,
                f"{line.strip()[:60]!r} is not a key line. Each needs an id, a space and a sense, "
                "such as 'd000.s000.t000 bank%1:17:01::'.",
            )
        keys[fields[0]] = list(dict.fromkeys(keys.get(fields[0], []) + fields[1:]))
    return keys


class KeyWriter(Writer):
    def render(self, passage: Passage) -> str:
        return "".join(
            " ".join([word.id, word.sense, *(other.sense for other in word.alternatives)]) + "\n"
            for sentence in passage.sentences
            for word in sentence.words
        )
