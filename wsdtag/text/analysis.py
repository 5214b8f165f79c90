"""From tokens to targets: each word's tag and lemma, and the multiwords."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from wsdtag.document import Sentence, Target
from wsdtag.lexicon.candidates import Floats
from wsdtag.lexicon.lexicon import Entry, Lexicon, Reading
from wsdtag.text.evidence import PERSON, Evidence, Fit
from wsdtag.text.forms import Forms
from wsdtag.text.multiwords import Match, split_verb
from wsdtag.text.tags import TAGS, UNSURE, UPOS, WORDNET_POS
from wsdtag.text.tokens import Tokenizer

PARTICLE_SHARE = 0.3
ADVERB_PARTICLE_SHARE = 0.03
_PARTICLE = TAGS.index("PARTICLE")
_FULL_FORMS = {"n't": "not", "ca": "can", "wo": "will", "'ll": "will", "'d": "would"}


class Analyser:
    """`learned` holds the weights, usage counts and abbreviations that training found."""

    def __init__(self, lexicon: Lexicon, learned: Mapping[str, Any]) -> None:
        self.tokenizer = Tokenizer(lexicon, frozenset(learned["abbreviations"]))
        self.forms = Forms(lexicon)
        self._usage = learned["usage"]
        self._weights = {name: np.array(row, "f") for name, row in learned["weights"].items()}

    def analyse(self, sentences: Sequence[Sentence], outputs: Floats, fit: Fit) -> None:
        """Fill in tags, lemmas and targets. Tags and lemmas that the input gave are kept."""
        evidence = Evidence([s.tokens for s in sentences], outputs, self.forms, fit, self._usage)
        given_lemmas = _apply_given(evidence, sentences)
        multiwords = self._multiwords(evidence)
        entries = self._entries(evidence, given_lemmas)
        inside = {token for match in multiwords.values() for token in match.tokens}
        silent = inside | self._unlisted_names(evidence, entries, inside)

        for sentence, (start, end) in zip(sentences, evidence.bounds, strict=True):
            sentence.tags = evidence.tags[start:end]
            sentence.lemmas, sentence.targets = [], []
            for token in range(start, end):
                entry = entries.get(token)
                sentence.lemmas.append(entry.lemma if entry else _plain_lemma(evidence, token))
                if entry and WORDNET_POS.get(evidence.tags[token], entry.pos) != entry.pos:
                    sentence.tags[token - start] = entry.pos
                if token in multiwords:
                    tokens, entry = multiwords[token]
                    places = tuple(place - start for place in tokens)
                elif entry is None or token in silent:
                    continue
                else:
                    places = (token - start,)
                number = f"{sentence.id}.t{len(sentence.targets):03d}"
                sentence.targets.append(Target(places, entry.lemma, entry.pos, number))

    def _decide(self, decision: str, features: Floats) -> list[float]:
        if not len(features):
            return []
        weights = self._weights[decision]  # an older model has none for the last features
        return list(np.einsum("ij,j->i", features[:, : len(weights)], weights).tolist())

    def _multiwords(self, evidence: Evidence) -> dict[int, Match]:
        """The accepted multiwords by first token. Longer ones win overlaps, then likelier ones."""
        matches = evidence.multiwords()
        odds = self._decide("multiword", evidence.multiword_features(matches)) if matches else []
        accepted = [
            (len(match.tokens), odd, match)
            for match, odd in zip(matches, odds, strict=True)
            if (odd > 0 and not evidence.only_adjacent(match))
            or _is_full_name(evidence, match)
            or evidence.lexicon.is_taught(match.entry)
        ]
        accepted.sort(key=lambda item: item[:2], reverse=True)
        ordered = [match for _, _, match in accepted]
        for particle in _particles(evidence):
            start = next(start for start, end in evidence.bounds if particle < end)
            ordered += split_verb(evidence.lexicon, evidence.forms, evidence.tags, start, particle)
        taken: set[int] = set()
        chosen = {}
        for match in ordered:
            if taken.isdisjoint(match.tokens):
                taken.update(match.tokens)
                chosen[match.tokens[0]] = match
        return chosen

    def _entries(self, evidence: Evidence, given_lemmas: Mapping[int, str]) -> dict[int, Entry]:
        """The entry of each content word, taken alone."""
        entries: dict[int, Entry] = {}
        contested: list[tuple[int, Reading]] = []
        for token, form in enumerate(evidence.forms):
            if not form.readings:
                continue
            if not (readings := evidence.readings(token) or _taught_readings(evidence, token)):
                continue
            if len(readings) > 1 and _is_infinitive(evidence, token):
                readings = [reading for reading in readings if not reading.inflected] or readings
            lemma = given_lemmas.get(token)
            if lemma and (given := evidence.lexicon.entry(lemma, readings[0].entry.pos)):
                entries[token] = given
            elif len(readings) == 1:
                entries[token] = readings[0].entry
            else:
                contested += [(token, reading) for reading in readings]
        scores = self._decide("lemma", evidence.lemma_features(contested)) if contested else []
        best: dict[int, float] = {}
        for (token, reading), score in zip(contested, scores, strict=True):
            if score > best.get(token, -np.inf):
                best[token], entries[token] = score, reading.entry
        return entries

    def _unlisted_names(
        self, evidence: Evidence, entries: Mapping[int, Entry], inside: set[int]
    ) -> set[int]:
        """The tokens that only happen to be spelt like a word of the lexicon."""
        names = [
            Match((token,), entry)
            for token, entry in entries.items()
            if evidence.tags[token] == "PROPN"
            and token not in inside
            and not evidence.lexicon.is_taught(entry)
        ]
        odds = self._decide("name", evidence.name_features(names)) if names else []
        unlisted = {name.tokens[0] for name, odd in zip(names, odds, strict=True) if odd < 0}
        # In a passage about Susan Taylor, "Taylor" alone is not the president.
        namesakes = {
            entries[token]
            for token in unlisted
            if evidence.ends_longer_name(token) and PERSON in evidence.name_kinds(entries[token])
        }
        return unlisted | {name.tokens[0] for name in names if name.entry in namesakes}


def _apply_given(evidence: Evidence, sentences: Sequence[Sentence]) -> dict[int, str]:
    """Put the input's own tags in place of predicted ones, and return its lemmas by token."""
    lemmas: dict[int, str] = {}
    for sentence, (start, _) in zip(sentences, evidence.bounds, strict=True):
        for token, tag in enumerate(sentence.tags or (), start):
            finer = tag == UPOS[evidence.tags[token]] + UNSURE
            if (tag := tag.removesuffix(UNSURE)) in TAGS and not finer:
                evidence.settle_tag(token, tag)
        lemmas |= {
            token: lemma for token, lemma in enumerate(sentence.lemmas or (), start) if lemma
        }
    return lemmas


def _particles(evidence: Evidence) -> list[int]:
    """The treebank often calls a particle after an object an adverb: "threw it away"."""
    shares, tags = evidence.tag_shares[:, _PARTICLE], evidence.tags
    return [
        token
        for token in np.flatnonzero(shares > ADVERB_PARTICLE_SHARE).tolist()
        if shares[token] > PARTICLE_SHARE
        or (tags[token] == "ADV" and tags[token - 1] in ("NOUN", "PROPN", "PRON"))
    ]


def _taught_readings(evidence: Evidence, token: int) -> list[Reading]:
    """The encoder may never have met a taught word, so its tag does not rule out those readings."""
    tag, readings = evidence.tags[token], evidence.forms[token].readings
    if tag in WORDNET_POS or tag == "X":
        known = len(evidence.lexicon.sense_synset)
        return [r for own in readings.values() for r in own if r.entry.senses[0] >= known]
    return []


def _is_infinitive(evidence: Evidence, token: int) -> bool:
    """A verb after "to" or a modal has its bare form: "to found" is no past of "find"."""
    if evidence.tags[token] != "VERB":
        return False
    for before in range(token - 1, max(token - 4, -1), -1):
        form, tag = evidence.forms[before], evidence.tags[before]
        if tag == "AUX":
            return form.bases.keys().isdisjoint(("be", "have"))
        if tag not in ("ADV", "PART") or form.folded == "to":
            return tag == "PART"
    return False


def _is_full_name(evidence: Evidence, match: Match) -> bool:
    """SemCor gives names a stand-in sense, so it cannot teach that "New Orleans" is in WordNet."""
    first, last = match.tokens[0], match.tokens[-1]
    return (
        evidence.tags[last] == "PROPN"
        and evidence.tags[first] in ("PROPN", "ADJ", "VERB")
        and match.entry.pos == "NOUN"
        and any(map(evidence.lexicon.is_capitalised, match.entry.senses))
    )


def _plain_lemma(evidence: Evidence, token: int) -> str:
    """The lemma of a token that is not a word of the lexicon."""
    form, tag = evidence.forms[token], evidence.tags[token]
    if tag in ("AUX", "PART") and form.folded in _FULL_FORMS:
        return _FULL_FORMS[form.folded]
    if tag == "AUX" and "VERB" in form.readings:
        return form.readings["VERB"][-1].entry.lemma
    return evidence.words[token] if tag == "PROPN" else evidence.words[token].lower()
