"""A few corpus sentences for each sense, kept so that users can see what a prototype rests on."""

from typing import NamedTuple

import numpy as np

from wsdtag.lexicon.tables import Arrays, Strings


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
