"""A few corpus sentences for each sense, kept so that users can see what a prototype rests on."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wsdtag.lexicon.lexicon import Lexicon
from wsdtag.lexicon.tables import Arrays, Strings

if TYPE_CHECKING:
    from wsdtag.methods.cases import Case

KEPT_PER_SENSE = 2
IDEAL_LENGTH = 14  # tokens


class Support(NamedTuple):
    text: str  # asterisks mark the word
    origin: str


class CorpusSupports:
    def __init__(self, arrays: Arrays) -> None:
        self._sentences = Strings(arrays, "sentence")
        self._documents = Strings(arrays, "document")
        self._rows = arrays["rows"]  # (4, supports): sense, sentence, first and last token

    def of(self, sense: int) -> list[Support]:
        start, end = np.searchsorted(self._rows[0], [sense, sense + 1])
        supports = []
        for _, sentence, first, last in self._rows[:, start:end].T.tolist():
            tokens = self._sentences[sentence].split("\t")
            tokens[first] = f"*{tokens[first]}"
            tokens[last] = f"{tokens[last]}*"
            supports.append(Support(" ".join(tokens), self._documents[sentence]))
        return supports


def pack_supports(cases: Iterable["Case"], lexicon: Lexicon) -> dict[str, NDArray[Any]]:
    found: dict[int, list[tuple[int, str, str, int, int]]] = {}
    for case in cases:
        for query, gold in zip(case.queries, case.gold, strict=True):
            tokens = case.context.sentences[query.sentence].tokens
            first, last = (
                query.tokens[end] - case.context.starts[query.sentence] for end in (0, -1)
            )
            for sense in gold if len(query.entry.senses) > 1 else ():
                misfit = abs(len(tokens) - IDEAL_LENGTH)
                found.setdefault(sense, []).append(
                    (misfit, "\t".join(tokens), case.doc, first, last)
                )
    sentences: dict[tuple[str, str], int] = {}
    rows = [
        (sense, sentences.setdefault((text, doc), len(sentences)), first, last)
        for sense in sorted(found)
        for _, text, doc, first, last in sorted(found[sense])[:KEPT_PER_SENSE]
    ]
    return (
        Strings.pack("sentence", [text for text, _ in sentences])
        | Strings.pack("document", [doc for _, doc in sentences])
        | {"rows": np.ascontiguousarray(np.array(rows, np.int32).reshape(-1, 4).T)}
    )
