"""Words into word pieces, and sentences into windows. Training and tagging share this."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from tokenizers import Tokenizer

from wsdtag.lexicon.lexicon import CACHED_WORDS
from wsdtag.lexicon.spelling import plain

MAX_WINDOW = 126  # pieces, without the two that open and close a window
MAX_WORD_PIECES = 16
OVERLAP = 16  # pieces of context on each side where a sentence is cut
CASES = 3  # lower case, capitalised, all capitals: an uncased encoder gets this as a feature

_TREEBANK_SPELLINGS = {"``": '"', "''": '"', "`": "'", "-LRB-": "(", "-RRB-": ")"}
_NO_SPACE_BEFORE = re.compile(r"[,.;:!?)\]%]+$|'[a-z]{1,2}$|n't$")


class Window(NamedTuple):
    """The words start:end go through the encoder; the answers for first:last are kept."""

    start: int
    end: int
    first: int
    last: int


class PieceCutter:
    def __init__(self, tokenizer: Tokenizer) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        tokenizer.encode_special_tokens = True  # a user's "[SEP]" is text
        self.tokenizer = tokenizer
        self.opener, self.closer = tokenizer.encode("").ids
        self._blank = tokenizer.encode("_", add_special_tokens=False).ids
        self.cut = lru_cache(CACHED_WORDS)(self._cut)

    def _cut(self, word: str) -> tuple[tuple[int, ...], int]:
        """A word's pieces, of which there is at least one, and its case."""
        word = " ".join(plain(_TREEBANK_SPELLINGS.get(word, word)).split())[:200]
        spaced = word if _NO_SPACE_BEFORE.match(word) else f" {word}"
        pieces = self.tokenizer.encode(spaced, add_special_tokens=False).ids or self._blank
        case = 2 if len(word) > 1 and word.isupper() else int(word[:1].isupper())
        return tuple(pieces[:MAX_WORD_PIECES]), case


def plan_windows(
    piece_counts: Sequence[int], sentence_lengths: Sequence[int], size: int
) -> Iterator[Window]:
    """Pack whole sentences into windows of `size` pieces; a longer one has windows of its own.

    `piece_counts` has an item for each word, and `sentence_lengths` counts words.
    """
    start = end = filled = 0
    for length in sentence_lengths:
        pieces = sum(piece_counts[end : end + length])
        if filled and filled + pieces > size:
            yield Window(start, end, start, end)
            start, filled = end, 0
        end += length
        filled += pieces
        if filled > MAX_WINDOW:
            yield from _overlapping_windows(piece_counts, start, end)
            start, filled = end, 0
    if filled:
        yield Window(start, end, start, end)


def _overlapping_windows(piece_counts: Sequence[int], start: int, end: int) -> Iterator[Window]:
    def words_within(words: range, budget: int) -> int:
        for taken, word in enumerate(words):
            budget -= piece_counts[word]
            if budget < 0:
                return taken
        return len(words)

    first = start
    while first < end:
        last = first + words_within(range(first, end), MAX_WINDOW - 2 * OVERLAP)
        before = words_within(range(first - 1, start - 1, -1), OVERLAP)
        after = words_within(range(last, end), OVERLAP)
        yield Window(first - before, last + after, first, last)
        first = last
