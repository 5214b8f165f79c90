"""NLTK's SemCor, with its keys brought to WordNet 3.0."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import NamedTuple
from xml.etree import ElementTree

from wsdtag.corpora.labelled import NO_USUAL_TAG, Instance, LabelledDocument, LabelledSentence
from wsdtag.corpora.nltk_data import corpus_reader
from wsdtag.corpora.wordnet import sense_index
from wsdtag.lexicon.keys import key_word
from wsdtag.lexicon.spelling import fold
from wsdtag.text.tags import (
    CONTINUES_MULTIWORD,
    INFLECTED,
    OPENS_MULTIWORD,
    UNLISTED_NAME,
    penn_to_upos,
)

_ADJECTIVE_MARKER = re.compile(r"\((?:a|p|ip)\)")
# The tags that a treebank may give a word that SemCor files under each part of speech,
# the usual one first. `treebank.narrow_tags` picks among them for each word.
_COMPATIBLE_TAGS = {
    "NOUN": ("NOUN", "PROPN", "NUM", "PRON"),
    "VERB": ("VERB", "COPULA"),
    "ADJ": ("ADJ", "DET", "NUM"),
    "ADV": ("ADV", "PART", "PARTICLE", "DET", "CCONJ", "SCONJ", "INTJ"),
}
# The same for words with no sense, by Penn tag. They have no usual tag. Without these, the encoder
# sees "was" labelled only as a copula, and a capitalised subject only as a name.
_FUNCTION_TAGS = {
    "PRP": ("PRON",), "WP": ("PRON",), "MD": ("AUX",), "DT": ("DET", "PRON"), "CC": ("CCONJ",),
    "IN": ("ADP", "SCONJ", "PARTICLE", "ADV"), "TO": ("PART", "ADP"), "VB": ("AUX",),
}  # fmt: skip


class SemcorToken(NamedTuple):
    text: str  # a multiword has underscores
    penn_tag: str  # empty for punctuation
    keys: tuple[str, ...]
    name_kind: str  # "person", "group", "location" or "other"; the keys are then a stand-in
    is_senseless: bool  # the annotators said so, rather than not reaching it
    head_distance: int  # for the detached part of a multiword, the way to its first part


class SemcorFile(NamedTuple):
    name: str
    verbs_only: bool
    sentences: list[list[SemcorToken]]


def read_semcor_files() -> Iterator[SemcorFile]:
    semcor = corpus_reader("semcor")
    for fileid in sorted(semcor.fileids()):
        with semcor.abspath(fileid).open() as stream:
            root = ElementTree.parse(stream).getroot()
        sentences = [[_token(element) for element in sentence] for sentence in root.iter("s")]
        yield SemcorFile(
            PurePosixPath(fileid).stem, fileid.startswith("brownv"), [s for s in sentences if s]
        )


def read_semcor() -> list[LabelledDocument]:
    """SemCor for training: multiwords split into words, and names without their stand-ins."""
    return [
        LabelledDocument(
            file.name, [_labelled(tokens, file.verbs_only) for tokens in file.sentences]
        )
        for file in read_semcor_files()
    ]


def _token(element: ElementTree.Element) -> SemcorToken:
    keys = [
        _ADJECTIVE_MARKER.sub("", f"{element.get('lemma')}%{lexsn}")
        for lexsn in element.get("lexsn", "").split(";")
    ]
    return SemcorToken(
        element.text or "",
        element.get("pos", ""),
        tuple(key for key in keys if key in sense_index()),
        element.get("pn", ""),
        element.get("cmd") == "ignore" or element.get("ot") == "notag",
        int(element.get("dc", 0)),
    )


def _labelled(tokens: list[SemcorToken], verbs_only: bool) -> LabelledSentence:
    upos: list[str] = []
    sentence = LabelledSentence([], upos=upos)
    places: list[list[int]] = []
    for number, token in enumerate(tokens):
        parts = token.text.replace("_", " ").split() or ["_"]
        places.append(list(range(len(sentence.words), len(sentence.words) + len(parts))))
        sentence.words += parts
        upos += [penn_to_upos(token.penn_tag)] * len(parts)
        if token.head_distance < 0 <= number + token.head_distance:
            places[number + token.head_distance] += places[number]
            places[number] = []

    after_verb = False
    for token, words in zip(tokens, places, strict=True):
        if token.name_kind:
            for word in words:
                sentence.cues[word, UNLISTED_NAME] = True
                if token.name_kind == "person" and sentence.words[word].istitle():
                    sentence.tags[word] = ("PROPN",)
        elif words and token.keys and (named := key_word(token.keys[0])):
            labels = tuple(key for key in token.keys if key_word(key) == named)
            _add_instance(sentence, Instance(tuple(words), *named, labels))
        elif len(words) == 1:
            tag = token.penn_tag.rstrip("$") if token.penn_tag[:2] != "VB" else "VB"
            if tag in _FUNCTION_TAGS and token.is_senseless:
                sentence.tags[words[0]] = (NO_USUAL_TAG, *_FUNCTION_TAGS[tag])
            # Where only verbs are tagged, an untagged word is evidence only straight after one.
            if after_verb or not verbs_only:
                sentence.cues[words[0], CONTINUES_MULTIWORD] = False
            if not verbs_only:
                sentence.cues[words[0], OPENS_MULTIWORD] = False
        after_verb = bool(token.keys)
    return sentence


def _add_instance(sentence: LabelledSentence, instance: Instance) -> None:
    sentence.instances.append(instance)
    words, lemma, pos, _ = instance
    first, *rest = words
    for word in words:
        sentence.cues[word, UNLISTED_NAME] = False
    if not rest and "_" in lemma and "-" not in sentence.words[first]:
        return  # an abbreviation, or a split multiword whose other part is not marked
    for word in words:
        sentence.cues[word, OPENS_MULTIWORD] = bool(rest) and word == first
        sentence.cues[word, CONTINUES_MULTIWORD] = word != first
    if not rest:
        sentence.cues[first, INFLECTED] = fold(sentence.words[first]) != fold(lemma)
    if not rest or pos == "VERB":
        sentence.tags[first] = _COMPATIBLE_TAGS[pos]
