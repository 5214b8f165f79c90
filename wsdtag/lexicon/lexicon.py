"""Look-up in a compiled lexicon. Senses and synsets are numbers that index its tables."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wsdtag.lexicon.keys import key_word
from wsdtag.lexicon.spelling import fold, regular_bases
from wsdtag.lexicon.tables import Arrays, IndexedStrings, Strings

POS_TAGS = ("NOUN", "VERB", "ADJ", "ADV")
CACHED_WORDS = 30_000  # bounds each per-word cache, so memory does not grow with the input


class Entry(NamedTuple):
    """A lemma under one part of speech, with its senses in WordNet's order."""

    lemma: str
    pos: str
    senses: Sequence[int]


class Reading(NamedTuple):
    """An entry that some text could be a form of."""

    entry: Entry
    inflected: bool


class Sense(NamedTuple):
    """What output says of a sense. A user's own label has only a key and perhaps a definition."""

    key: str
    synset: str
    offset: str
    supersense: str
    definition: str


class Lexicon:
    """WordNet, plus the labels and the counts of the corpus that it was compiled with."""

    taught_senses: frozenset[int] = frozenset()  # those that a user's examples support

    def __init__(self, arrays: Arrays) -> None:
        self.arrays = arrays
        self._forms = IndexedStrings(arrays, "form")
        self._irregular_bases = Strings(arrays, "form.bases")
        self._form_entries = arrays["form.entries"].data
        self._form_phrases = arrays["form.phrases"].data
        self._lemmas = Strings(arrays, "entry.lemma")
        self._entry_pos = arrays["entry.pos"].data
        self._entry_senses = arrays["entry.senses"].data
        self._keys = Strings(arrays, "sense.key")
        self._counts = arrays["sense.count"].data
        self._capitalised = arrays["sense.capitalised"].data
        self._supersenses = Strings(arrays, "supersense")
        self._synset_supersense = arrays["synset.supersense"].data
        self._offsets = Strings(arrays, "synset.offset")
        self._examples = Strings(arrays, "synset.examples")
        self.sense_synset = arrays["sense.synset"]
        self.synset_names = Strings(arrays, "synset.name")
        self.synset_lemmas = Strings(arrays, "synset.lemmas")
        self.definitions = Strings(arrays, "synset.definition")
        # Reading one token asks for the same few forms several times.
        self._find_form = lru_cache(64)(self._forms.find)
        self.entry = lru_cache(CACHED_WORDS)(self._entry)
        self.stem = lru_cache(CACHED_WORDS)(self._stem)
        self.sense = lru_cache(CACHED_WORDS)(self._sense)

    def entries(self, form: str) -> list[Entry]:
        """The entries whose lemma folds to this form."""
        index = self._find_form(form)
        if index is None:
            return []
        return [
            self._entry_at(number)
            for number in range(self._form_entries[index], self._form_entries[index + 1])
        ]

    def all_entries(self) -> Iterable[Entry]:
        return map(self._entry_at, range(len(self._lemmas)))

    def word_number(self, entry: Entry) -> int:
        """A number for the entry that stays the same when some of its senses are removed."""
        return bisect_right(self._entry_senses, entry.senses[0]) - 1

    def bases(self, form: str) -> list[tuple[str, str]]:
        """The (base, part of speech) pairs that a folded form may be an inflection of."""
        index = self._find_form(form)
        listed = self._irregular_bases[index] if index is not None else ""
        if not listed:
            return regular_bases(form)
        irregular = [(item[1:], POS_TAGS[int(item[0])]) for item in listed.split("\n")]
        # WordNet lists "bed" as its own base to say that it is no past tense of "be".
        settled = {pos for base, pos in irregular if base == form}
        regular = [pair for pair in regular_bases(form) if pair[1] not in settled]
        return [pair for pair in dict.fromkeys(irregular + regular) if pair[0] != form]

    def readings(self, form: str, bases: list[tuple[str, str]] | None = None) -> list[Reading]:
        """Every entry that a folded form may belong to, as it stands or as an inflection."""
        found = [Reading(entry, False) for entry in self.entries(form)]
        for base, pos in self.bases(form) if bases is None else bases:
            found += [Reading(entry, True) for entry in self.entries(base) if entry.pos == pos]
        return found

    def phrases(self, first_word: str) -> list[str]:
        """The folded forms of the multiwords that open with this word."""
        index = self._find_form(first_word)
        if index is None:
            return []
        return [self._forms[index + 1 + step] for step in range(self._form_phrases[index])]

    def find_key(self, key: str) -> int | None:
        """The sense with a WordNet key."""
        word = key_word(key)
        entry = word and self.entry(*word)
        return next((s for s in entry.senses if self.key(s) == key), None) if entry else None

    def key(self, sense: int) -> str:
        return self._keys[sense]

    def count(self, sense: int) -> int:
        """How often the training corpus has the sense."""
        return self._counts[sense]

    def corpus_counts(self) -> NDArray[np.int32]:
        """Every sense's count in the whole corpus, with the part that training held back."""
        return np.asarray(self.arrays["sense.count"] + self.arrays["sense.held_back"])

    def is_capitalised(self, sense: int) -> bool:
        """Whether WordNet writes the lemma with a capital in this sense."""
        return bool(self._capitalised[sense])

    def is_taught(self, entry: Entry) -> bool:
        return bool(self.taught_senses) and not self.taught_senses.isdisjoint(entry.senses)

    def own_labels(self) -> list[int]:
        """The senses that came from the training corpus and not from WordNet."""
        unnamed = np.diff(self.arrays["synset.name.bounds"]) == 0
        return list(np.flatnonzero(unnamed[self.sense_synset]).tolist())

    def examples(self, synset: int) -> list[str]:
        return self._examples[synset].splitlines()

    def related(self, synset: int) -> list[int]:
        """The synsets one WordNet pointer away."""
        start, end = self.arrays["synset.related.bounds"][synset : synset + 2]
        return list(self.arrays["synset.related"][start:end].tolist())

    def gloss(self, synset: int) -> str:
        """A synset as "lemmas: definition"."""
        return f"{self.synset_lemmas[synset]}: {self.definitions[synset]}"

    def _entry(self, lemma: str, pos: str) -> Entry | None:
        """The entry with this lemma, or else one that differs in hyphens, accents or case."""
        matches = [entry for entry in self.entries(fold(lemma)) if entry.pos == pos]
        if len(matches) == 1:
            return matches[0]
        exact = lemma.lower().replace(" ", "_")
        return min(matches, key=lambda entry: entry.lemma != exact, default=None)

    def _stem(self, word: str) -> str:
        """A word's likeliest base form, whatever its context."""
        form = fold(word)
        entries = [reading.entry for reading in self.readings(form)]
        if len(entries) > 1:
            entries.sort(key=lambda entry: -sum(map(self.count, entry.senses)))
        return entries[0].lemma if entries else form

    def _entry_at(self, number: int) -> Entry:
        senses = range(self._entry_senses[number], self._entry_senses[number + 1])
        return Entry(self._lemmas[number], POS_TAGS[self._entry_pos[number]], senses)

    def _sense(self, sense: int) -> Sense:
        synset = int(self.sense_synset[sense])
        return Sense(
            self._keys[sense],
            self.synset_names[synset],
            self._offsets[synset],
            self._supersenses[self._synset_supersense[synset]],
            self.definitions[synset],
        )
