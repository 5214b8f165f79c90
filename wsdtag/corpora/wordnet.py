"""WordNet 3.0 from NLTK's data, compiled into the arrays of a `Lexicon`."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wsdtag.corpora.nltk_data import corpus_reader
from wsdtag.lexicon.gloss_words import index_glosses
from wsdtag.lexicon.keys import key_word
from wsdtag.lexicon.lexicon import POS_TAGS, Lexicon
from wsdtag.lexicon.spelling import fold
from wsdtag.lexicon.tables import IndexedStrings, Strings, bounds_of

_LETTERS = dict(zip(POS_TAGS, "nvar", strict=True))
_SYNSET_POINTERS = (
    "hypernyms", "instance_hypernyms", "hyponyms", "similar_tos", "also_sees", "verb_groups",
    "attributes", "entailments", "causes", "topic_domains", "part_holonyms", "part_meronyms",
    "member_holonyms", "member_meronyms", "substance_holonyms", "substance_meronyms",
)  # fmt: skip

Word = tuple[str, str]  # lemma, part of speech
Counts = Mapping[tuple[str, str, str], int]  # by lemma, part of speech and label


class _Synset(NamedTuple):
    name: str = ""
    offset: str = ""
    supersense: str = ""
    lemmas: str = ""
    definition: str = ""
    examples: str = ""
    parent: int = -1
    related: tuple[int, ...] = ()


@cache
def sense_index() -> dict[str, tuple[int, int]]:
    """Each sense key's synset offset and sense number. NLTK's own keys differ in a few cases."""
    with corpus_reader("wordnet").open("index.sense") as stream:
        rows = map(str.split, stream.read().splitlines())
        return {key: (int(offset), int(number)) for key, offset, number, _ in rows}


def compile_lexicon(counts: Counts, held_back: Counts) -> Lexicon:
    """Compile WordNet with a corpus's counts. Labels that are not WordNet's become new senses.

    Methods see only `counts`. Frequency breakdowns add those of the corpus's `held_back` part.
    """
    synsets, numbers = _read_synsets()
    senses: dict[Word, dict[str, int]] = defaultdict(dict)  # each word's labels and their synsets
    for key, (offset, _) in sorted(sense_index().items(), key=lambda item: item[1][1]):
        if word := key_word(key):
            senses[word][key] = numbers[_LETTERS[word[1]], offset]
    for lemma, pos, label in sorted(counts):
        if label not in senses[lemma, pos]:
            senses[lemma, pos][label] = len(synsets)
            synsets.append(_Synset(lemmas=lemma.replace("_", " ")))

    words = sorted(senses, key=lambda word: (fold(word[0]), POS_TAGS.index(word[1]), word[0]))
    rows = [(*word, *item) for word in words for item in senses[word].items()]
    capitalised = [
        lemma.replace("_", " ") not in synsets[synset].lemmas.split(", ")
        for lemma, _, _, synset in rows
    ]
    lexicon = Lexicon(
        _form_arrays(words)
        | _synset_arrays(synsets)
        | Strings.pack("entry.lemma", [lemma for lemma, _ in words])
        | Strings.pack("sense.key", [row[2] for row in rows])
        | {
            "entry.pos": np.array([POS_TAGS.index(pos) for _, pos in words], np.uint8),
            "entry.senses": bounds_of([len(senses[word]) for word in words]),
            "sense.synset": np.array([row[3] for row in rows], np.int32),
            "sense.count": np.array([counts.get(row[:3], 0) for row in rows], np.int32),
            "sense.held_back": np.array([held_back.get(row[:3], 0) for row in rows], np.int32),
            "sense.capitalised": np.array(capitalised, np.uint8),
        }
    )
    return Lexicon({**lexicon.arrays, **index_glosses(lexicon)})


def _read_synsets() -> tuple[list[_Synset], dict[tuple[str, int], int]]:
    """All synsets, and each one's place in that list by part-of-speech letter and offset."""

    def address(synset: Any) -> tuple[str, int]:
        return synset.pos().replace("s", "a"), synset.offset()

    wordnet = corpus_reader("wordnet")
    originals = [synset for letter in "nvar" for synset in wordnet.all_synsets(letter)]
    numbers = {address(synset): number for number, synset in enumerate(originals)}
    synsets = []
    for synset in originals:
        related = [other for pointer in _SYNSET_POINTERS for other in getattr(synset, pointer)()]
        for lemma in synset.lemmas():
            linked = lemma.derivationally_related_forms() + lemma.pertainyms()
            related += [other.synset() for other in linked]
        parents = synset.hypernyms() + synset.instance_hypernyms()
        if synset.pos() == "s":
            parents = synset.similar_tos()
        synsets.append(
            _Synset(
                synset.name(),
                f"{synset.offset():08d}-{synset.pos()}",
                synset.lexname(),
                ", ".join(synset.lemma_names()).replace("_", " "),
                synset.definition(),
                "\n".join(synset.examples()),
                min((numbers[address(parent)] for parent in parents), default=-1),
                tuple(sorted({numbers[address(other)] for other in related})),
            )
        )
    return synsets, numbers


def _synset_arrays(synsets: list[_Synset]) -> dict[str, NDArray[Any]]:
    supersenses = sorted({synset.supersense for synset in synsets})
    arrays = Strings.pack("supersense", supersenses)
    for column in ("name", "offset", "lemmas", "definition", "examples"):
        arrays |= Strings.pack(f"synset.{column}", [getattr(row, column) for row in synsets])
    return arrays | {
        "synset.supersense": np.array([supersenses.index(s.supersense) for s in synsets], np.uint8),
        "synset.parent": np.array([synset.parent for synset in synsets], np.int32),
        "synset.related": np.array([other for s in synsets for other in s.related], np.int32),
        "synset.related.bounds": bounds_of([len(synset.related) for synset in synsets]),
    }


def _form_arrays(words: list[Word]) -> dict[str, NDArray[Any]]:
    """The sorted table of forms: lemmas, irregular inflections and multiwords' first words."""
    entries: dict[str, int] = defaultdict(int)
    for lemma, _ in words:
        entries[fold(lemma)] += 1
    bases: dict[str, list[str]] = defaultdict(list)
    for number, pos in enumerate(POS_TAGS):
        with corpus_reader("wordnet").open(f"{pos.lower()}.exc") as stream:
            for form, *lemmas in map(str.split, stream.read().splitlines()):
                bases[fold(form)] += [f"{number}{fold(lemma)}" for lemma in lemmas]
    phrases: dict[str, int] = defaultdict(int)
    for form in entries.keys() | bases.keys():
        if " " in form:
            phrases[form.partition(" ")[0]] += 1
    # A space sorts before any letter, so a word's multiwords come straight after it.
    forms = sorted(entries.keys() | bases.keys() | phrases.keys())
    return (
        IndexedStrings.pack("form", forms)
        | Strings.pack("form.bases", ["\n".join(bases[form]) for form in forms])
        | {
            "form.entries": bounds_of([entries[form] for form in forms]),
            "form.phrases": np.array([phrases[form] for form in forms], np.int32),
        }
    )
