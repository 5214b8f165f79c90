"""The numbers that decide between multiword and words, between lemmas, and about names."""

import math
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate, chain, pairwise

import numpy as np

from wsdtag.lexicon.candidates import Floats
from wsdtag.lexicon.lexicon import POS_TAGS, Entry, Reading
from wsdtag.text.forms import Forms
from wsdtag.text.multiwords import Match, adjacent_matches
from wsdtag.text.tags import (
    CONTINUES_MULTIWORD,
    HEAD_WIDTH,
    INFLECTED,
    OPENS_MULTIWORD,
    TAGS,
    UNLISTED_NAME,
    WORDNET_POS,
)

Fit = Callable[[Sequence[Match]], Floats]  # the score of each match's best sense
Usage = Mapping[str, Sequence[int]]  # how often the corpus made a decision, and declined to

LEAST_POS_SHARE = 0.02
SURELY_APART = -2.5  # log odds
GOOD_FIT = 12.0
PERSON = "noun.person"
_NO_USAGE = (0, 0)
_POS_OF_TAGS = np.array([[WORDNET_POS.get(tag) == pos for pos in POS_TAGS] for tag in TAGS], "f")


def usage_key(entry: Entry, form: str = "") -> str:
    """Names a multiword, or a form's reading as that entry."""
    return f"{entry.lemma} {entry.pos} {form}".rstrip()


def name_key(form: str) -> str:
    return f"{form} PROPN"


class Evidence:
    """A passage as the encoder and the lexicon see it. Tokens are numbered through it."""

    def __init__(
        self,
        sentences: Sequence[Sequence[str]],
        outputs: Floats,
        forms: Forms,
        fit: Fit,
        usage: Usage,
    ) -> None:
        self.lexicon = forms.lexicon
        self.words = list(chain.from_iterable(sentences))
        self.bounds = list(pairwise(accumulate(map(len, sentences), initial=0)))
        self.forms = list(map(forms.of, self.words))
        self._fit, self._usage = fit, usage
        logits = outputs[:, -HEAD_WIDTH:][:, : len(TAGS)]
        odds = np.exp(logits - logits.max(1, keepdims=True))
        self.tag_shares = odds / odds.sum(1, keepdims=True)
        self.pos_shares = np.einsum("wt,tp->wp", self.tag_shares, _POS_OF_TAGS)
        self._is_sure = (self.pos_shares.max(1) > 1 - LEAST_POS_SHARE).tolist()
        self.tags = [TAGS[best] for best in logits.argmax(1).tolist()]
        self._cues = outputs[:, len(TAGS) - HEAD_WIDTH :].clip(-8, 8)

    def settle_tag(self, token: int, tag: str) -> None:
        """Put a tag that the input gave in place of the predicted one."""
        self.tags[token], self._is_sure[token] = tag, True
        self.tag_shares[token] = np.eye(len(TAGS))[TAGS.index(tag)]
        self.pos_shares[token] = _POS_OF_TAGS[TAGS.index(tag)]

    def multiwords(self) -> list[Match]:
        return [
            match
            for start, end in self.bounds
            for match in adjacent_matches(self.lexicon, self.words, self.forms, start, end)
        ]

    def multiword_features(self, matches: Sequence[Match]) -> Floats:
        rows = []
        fits = zip(matches, self._fits(matches), self._literal_leads(matches), strict=True)
        for (tokens, entry), fit, literal_lead in fits:
            first, last = tokens[0], tokens[-1]
            # The corpus's counts of "White House" say nothing about "white house".
            lacks_capital = (
                self.is_proper(entry) and "".join(self.words[first : last + 1]).islower()
            )
            taken, declined = (
                _NO_USAGE if lacks_capital else self._usage.get(usage_key(entry), _NO_USAGE)
            )
            is_noun, is_verb, is_adverb = (entry.pos == pos for pos in ("NOUN", "VERB", "ADV"))
            pos_share = self.pos_shares[last if is_noun else first, POS_TAGS.index(entry.pos)]
            before = self.tags[first - 1] if first else "PUNCT"
            tag, after = (*self.tags[last : last + 2], "PUNCT")[:2]
            rows.append(
                [
                    1.0,
                    is_noun,
                    is_verb,
                    len(tokens) > 2,
                    *self._joining_cues(tokens),
                    math.log((taken + 0.5) / (declined + 0.5)),
                    taken + declined == 0,
                    fit,
                    literal_lead,
                    0.0 if is_adverb else math.log(pos_share + 0.01),
                    lacks_capital,
                    is_adverb and "PUNCT" in (before, after),
                    is_verb and tag == "PARTICLE",
                    # "ran up the hill": a possible particle is a preposition here
                    is_verb and tag == "ADP" and "ADV" in self.forms[last].readings,
                ]
            )
        return np.array(rows, np.float32)

    def only_adjacent(self, match: Match) -> bool:
        """Whether the encoder is sure that the words are apart, as in "at all the pictures".

        Its cues cannot know every compound and idiom, so those of several content words are exempt.
        """
        content = sum(self.tags[token] in WORDNET_POS for token in match.tokens)
        return content < 2 and sum(self._joining_cues(match.tokens)) / 2 < SURELY_APART

    def readings(self, token: int) -> list[Reading]:
        """A content word's readings under each part of speech that it may well have here."""
        by_pos, tag = self.forms[token].readings, self.tags[token]
        is_modifier = tag == "PROPN" and self.tags[token + 1 : token + 2] in (["NOUN"], ["ADJ"])
        if tag == "NUM" or (is_modifier and not self._is_sure[token]):  # "two", "the Nazi party"
            return by_pos.get("NOUN", []) + by_pos.get("ADJ", [])
        if tag not in WORDNET_POS or not by_pos:
            return []
        if self._is_sure[token] or tag == "PROPN":
            return by_pos.get(WORDNET_POS[tag], [])
        shares = zip(POS_TAGS, self.pos_shares[token].tolist(), strict=True)
        return [r for pos, share in shares if share > LEAST_POS_SHARE for r in by_pos.get(pos, ())]

    def lemma_features(self, readings: Sequence[tuple[int, Reading]]) -> Floats:
        """A row for each reading of a token; a token's rows compete."""
        rows = []
        fits = self._fits([Match((token,), reading.entry) for token, reading in readings])
        for (token, (entry, inflected)), fit in zip(readings, fits, strict=True):
            taken, _ = self._usage.get(usage_key(entry, self.forms[token].folded), _NO_USAGE)
            rows.append(
                [
                    inflected,
                    inflected * float(self._cues[token, INFLECTED]),
                    math.log(taken + 0.5),
                    math.log(sum(map(self.lexicon.count, entry.senses)) + 0.5),
                    fit,
                    self.is_proper(entry) != (self.tags[token] == "PROPN"),
                    math.log(self.pos_shares[token, POS_TAGS.index(entry.pos)] + 1e-3),
                ]
            )
        return np.array(rows, np.float32)

    def name_features(self, matches: Sequence[Match]) -> Floats:
        """Whether a token tagged as a name is the thing that WordNet lists."""
        rows = []
        for ((token,), entry), fit in zip(matches, self._fits(matches), strict=True):
            taken, declined = self._usage.get(name_key(self.forms[token].folded), _NO_USAGE)
            kinds = self.name_kinds(entry)
            rows.append(
                [
                    1.0,
                    float(self._cues[token, UNLISTED_NAME]),
                    math.log((taken + 0.5) / (declined + 0.5)),
                    fit,
                    not kinds,
                    kinds == {PERSON},
                    self.in_longer_name(token),
                    # a given name, such as "Mary", opens many of WordNet's longer ones
                    (PERSON in kinds) * math.log1p(sum(map(len, self.forms[token].phrases))),
                ]
            )
        return np.array(rows, np.float32)

    def name_kinds(self, entry: Entry) -> set[str]:
        """The supersenses of an entry's capitalised senses."""
        names = filter(self.lexicon.is_capitalised, entry.senses)
        return {self.lexicon.sense(sense).supersense for sense in names}

    def is_proper(self, entry: Entry) -> bool:
        return all(map(self.lexicon.is_capitalised, entry.senses))

    def in_longer_name(self, token: int) -> bool:
        return self.tags[max(token - 1, 0) : token + 2].count("PROPN") > 1

    def ends_longer_name(self, token: int) -> bool:
        return self.in_longer_name(token) and self.tags[token + 1 : token + 2] != ["PROPN"]

    def _joining_cues(self, tokens: Sequence[int]) -> tuple[float, float]:
        """The log odds that the first token opens a multiword, and that the others continue it."""
        first, *rest = self._cues[tokens[0] : tokens[-1] + 1].tolist()
        return first[OPENS_MULTIWORD], sum(cues[CONTINUES_MULTIWORD] for cues in rest) / len(rest)

    def _literal_leads(self, matches: Sequence[Match]) -> list[float]:
        """How much better a multiword's last content word fits a sense of its own."""
        places = []
        pairs: list[Match] = []
        for place, (tokens, entry) in enumerate(matches):
            for token in reversed(tokens):
                if readings := self.readings(token):
                    places.append(place)
                    pairs += Match((token,), readings[-1].entry), Match((token,), entry)
                    break
        leads = np.zeros(len(matches))
        if pairs:
            fits = np.array(self._fits(pairs))
            leads[places] = fits[::2] - fits[1::2]
        return list(leads.tolist())

    def _fits(self, matches: Sequence[Match]) -> list[float]:
        # A word with no prototype is one that a user brought, and so one that is wanted.
        return [fit if fit > -math.inf else GOOD_FIT for fit in self._fit(matches).tolist()]
