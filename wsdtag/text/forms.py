"""What the lexicon can say of a token out of context."""

from functools import lru_cache
from typing import NamedTuple

from wsdtag.lexicon.lexicon import CACHED_WORDS, Entry, Lexicon, Reading
from wsdtag.lexicon.spelling import fold

CONTRACTED_VERBS = {"'s": "is", "'re": "are", "'m": "am", "'ve": "have", "'d": "had"}

Phrases = dict[str, list[list[str]]]  # the parts of multiwords, by their second part


class Form(NamedTuple):
    folded: str
    readings: dict[str, list[Reading]]  # by part of speech
    bases: dict[str, str]  # itself, with "", and what it may inflect, with the parts of speech
    phrases: tuple[Phrases, ...]  # the multiwords that it may open

    @property
    def entries(self) -> list[Entry]:
        return [reading.entry for readings in self.readings.values() for reading in readings]


class Forms:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.of = lru_cache(CACHED_WORDS)(self._form)
        self._phrases = lru_cache(CACHED_WORDS)(self._index_phrases)

    def _form(self, token: str) -> Form:
        folded = fold(token)
        spelled = CONTRACTED_VERBS.get(folded, folded)
        bases = {folded: "", spelled: ""}
        inflected = self.lexicon.bases(spelled)
        for base, pos in inflected:
            bases[base] = bases.get(base, "") + pos
        readings: dict[str, list[Reading]] = {}
        for reading in self._readings(token, spelled, inflected):
            readings.setdefault(reading.entry.pos, []).append(reading)
        return Form(folded, readings, bases, tuple(filter(None, map(self._phrases, bases))))

    def _readings(self, token: str, form: str, bases: list[tuple[str, str]]) -> list[Reading]:
        if form.isalpha():
            return self.lexicon.readings(form, bases)
        if sum(map(str.isalpha, form)) < (3 if form[:1].isdigit() else 1):
            return []  # punctuation, or a numeral such as 12, 3rd or 1990s
        readings = self.lexicon.readings(form, bases)
        # "co-operate" and "Oct." are in WordNet without their punctuation.
        for variant in (form.replace(" ", ""), form.removesuffix(".")):
            readings = readings or self.lexicon.readings(variant)
        # Of "pick-up" and "pick_up", the one with the token's own hyphens goes first.
        readings.sort(key=lambda reading: reading.entry.lemma.count("-") != token.count("-"))
        return readings

    def _index_phrases(self, first_word: str) -> Phrases:
        index: Phrases = {}
        for phrase in self.lexicon.phrases(first_word):
            parts = phrase.split()
            index.setdefault(parts[1], []).append(parts)
        return index
