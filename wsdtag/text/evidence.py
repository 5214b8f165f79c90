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

GOOD_FIT = 12.0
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
        self.tags = [TAGS[best] for best in logits.argmax(1).tolist()]
        self._cues = outputs[:, len(TAGS) - HEAD_WIDTH :].clip(-8, 8)

    def multiwords(self) -> list[Match]:
        return [
            match
            for start, end in self.bounds
            for match in adjacent_matches(self.lexicon, self.words, self.forms, start, end)
        ]

    def multiword_features(self, matches: Sequence[Match]) -> Floats:
        rows = []
        for (tokens, entry), fit in zip(matches, self._fits(matches), strict=True):
            first, last = tokens[0], tokens[-1]
            taken, declined = self._usage.get(usage_key(entry), _NO_USAGE)
            cues = self._cues[first : last + 1].tolist()
            joins = [cue[CONTINUES_MULTIWORD] for cue in cues[1:]]
            head = last if entry.pos == "NOUN" else first
            pos_share = float(self.pos_shares[head, POS_TAGS.index(entry.pos)])
            rows.append(
                [
                    1.0,
                    cues[0][OPENS_MULTIWORD],
                    min(joins),
                    joins[-1],
                    math.log((taken + 0.5) / (declined + 0.5)),
                    taken + declined == 0,
                    fit,
                    len(tokens) > 2,
                    entry.pos == "NOUN",
                    entry.pos == "VERB",
                    math.log(pos_share + 0.01) if entry.pos != "ADV" else 0.0,
                    self.is_proper(entry) and self.words[last].islower(),
                ]
            )
        return np.array(rows, np.float32)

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
                ]
            )
        return np.array(rows, np.float32)

    def name_features(self, matches: Sequence[Match]) -> Floats:
        """Whether a token tagged as a name is the thing that WordNet lists."""
        rows = []
        for ((token,), entry), fit in zip(matches, self._fits(matches), strict=True):
            taken, declined = self._usage.get(name_key(self.forms[token].folded), _NO_USAGE)
            kinds = [
                self.lexicon.sense(sense).supersense
                for sense in entry.senses
                if self.lexicon.is_capitalised(sense)
            ]
            rows.append(
                [
                    1.0,
                    float(self._cues[token, UNLISTED_NAME]),
                    math.log((taken + 0.5) / (declined + 0.5)),
                    fit,
                    not kinds,
                    set(kinds) == {"noun.person"},
                    self.in_longer_name(token),
                ]
            )
        return np.array(rows, np.float32)

    def is_proper(self, entry: Entry) -> bool:
        return all(map(self.lexicon.is_capitalised, entry.senses))

    def in_longer_name(self, token: int) -> bool:
        return self.tags[max(token - 1, 0) : token + 2].count("PROPN") > 1

    def _fits(self, matches: Sequence[Match]) -> list[float]:
        # A word with no prototype is one that a user brought, and so one that is wanted.
        return list(np.nan_to_num(self._fit(matches), neginf=GOOD_FIT).tolist())
