"""A lexicon with a user's senses added and others taken away."""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

import numpy as np

from wsdtag.lexicon.lexicon import Entry, Lexicon, Sense
from wsdtag.lexicon.spelling import fold

_DOUBLED_CONSONANT = re.compile(r"(.+([^aeiou]))\2(ed|ing|er|est)")


class Label(NamedTuple):
    lemma: str
    pos: str
    name: str  # a key that the lexicon has, or a new label


class TaughtLexicon(Lexicon):
    def __init__(
        self,
        base: Lexicon,
        definitions: Mapping[Label, str],
        removed: Collection[str],
        *,
        only_taught: bool,
    ) -> None:
        """`definitions` has every taught label. `removed` holds keys."""
        self._first_new = len(base.sense_synset)
        self._new: list[Sense] = []
        self._removed = frozenset(removed)
        self._only_taught = only_taught
        self._taught: dict[str, dict[tuple[str, str], list[int]]] = {}  # by form, then by word
        self.numbers: dict[Label, int] = {}
        for label, definition in definitions.items():
            entry = base.entry(label.lemma, label.pos)
            known = {base.key(sense): sense for sense in entry.senses} if entry else {}
            if (number := known.get(label.name)) is None:
                number = self._first_new + len(self._new)
                self._new.append(Sense(label.name, "", "", "", definition))
            self.numbers[label] = number
            self._taught.setdefault(fold(label.lemma), {}).setdefault(label[:2], []).append(number)
        self.taught_senses = frozenset(self.numbers.values())
        self._phrases: dict[str, list[str]] = {}
        for form in self._taught:
            if " " in form:
                self._phrases.setdefault(form.partition(" ")[0], []).append(form)
        longer = {
            name: np.pad(base.arrays[name], (0, len(self._new)))
            for name in ("sense.count", "sense.held_back", "sense.capitalised")
        }
        super().__init__({**base.arrays, **longer})

    def entries(self, form: str) -> list[Entry]:
        taught = dict(self._taught.get(form, {}))
        entries = []
        for entry in super().entries(form):
            own = taught.pop(entry[:2], [])
            if own or self._removed:
                kept = [s for s in entry.senses if s in own or not self.is_withdrawn(s, bool(own))]
                entry = entry._replace(senses=tuple(dict.fromkeys(kept + own)))
            entries += [entry] if entry.senses else []
        return entries + [Entry(*word, tuple(own)) for word, own in taught.items()]

    def is_withdrawn(self, sense: int, word_is_taught: bool) -> bool:
        """Whether the sense's shipped prototype is out of the running."""
        return (word_is_taught and self._only_taught) or self.key(sense) in self._removed

    def bases(self, form: str) -> list[tuple[str, str]]:
        """WordNet lists its own words' doubled consonants, but not those of "vlogging"."""
        bases = super().bases(form)
        if (doubled := _DOUBLED_CONSONANT.fullmatch(form)) and doubled[1] in self._taught:
            base = doubled[1], "VERB" if doubled[3] in ("ed", "ing") else "ADJ"
            bases += [base] if base not in bases else []
        return bases

    def phrases(self, first_word: str) -> list[str]:
        return list(dict.fromkeys(super().phrases(first_word) + self._phrases.get(first_word, [])))

    def key(self, sense: int) -> str:
        return super().key(sense) if sense < self._first_new else self._sense(sense).key

    def _sense(self, sense: int) -> Sense:
        if sense < self._first_new:
            return super()._sense(sense)
        return self._new[sense - self._first_new]
