"""Tokens from a run of characters that has no white space in it."""

from collections.abc import Container
from functools import lru_cache

import regex

from wsdtag.lexicon.lexicon import CACHED_WORDS, Lexicon
from wsdtag.lexicon.spelling import fold, plain

_LETTER = r"[\p{L}\p{N}][\p{L}\p{N}\p{M}\u00ad\u200b-\u200d\u2060]*+"
_APOSTROPHE = r"['\u2019\u02bc\u00b4`]"
_HYPHEN = r"[-\u2010\u2011]\s*+"  # a run has white space only where a line was wrapped
_ENDING = rf"{_APOSTROPHE}(?:s|re|ve|ll|d|m)"
_ADDRESS = r"""
    (?: (?:[a-z]{2,10}://|www\.|mailto:) [^<>"]*[\w/]
      | [\w.+-]{1,64}+ @ [\w-]++ (?:\.[\w-]++)+
      | (?:[\w-]{1,63}+\.){1,8} (?:com|org|net|edu|gov|io|co\.uk)\b (?:/[^<>"]*[\w/])? )"""
_TOKEN = regex.compile(
    rf"""{_ADDRESS}
    | (?P<markup> \x1b\[[\d;]*+m | </?[a-z][a-z\d]{{0,9}}+/?> )
    | &\#?\w{{2,8}}+;
    | (?P<initials> (?:\p{{L}}\.){{2,}}+ (?!\p{{L}}) )
    | \d++ (?:[.,:/]\d++)+
    | {_ENDING} (?![\p{{L}}\p{{N}}])
    | (?P<word> {_LETTER} (?:(?:{_HYPHEN}|{_APOSTROPHE}|&) {_LETTER})* )
    | [.!?]++ | -++ | `++ | '++ | \X""",
    regex.VERBOSE | regex.IGNORECASE,
)
_CLITIC = regex.compile(rf"(?<=.)(?:n{_APOSTROPHE}t|{_ENDING})$|(?<=^can)not$", regex.IGNORECASE)
_HYPHEN_PARTS = regex.compile(r"[-\u2010\u2011]|[^-\u2010\u2011\s]+")

LONG_RUN = 60  # characters; such runs seldom recur

Span = tuple[int, int]


def _is_plain_word(text: str) -> bool:
    """Whether it is surely one token, with no need to try the patterns."""
    return text.isalpha() and text.isascii() and text.lower() != "cannot"


class Tokenizer:
    """Cuts as treebanks do, but keeps a hyphenated word whole if the lexicon has it."""

    def __init__(self, lexicon: Lexicon, abbreviations: Container[str] = ()) -> None:
        self._lexicon = lexicon
        self._abbreviations = abbreviations
        self._cached_spans = lru_cache(CACHED_WORDS)(self._spans)

    def spans(self, run: str) -> tuple[Span, ...]:
        if _is_plain_word(run):
            return ((0, len(run)),)
        return self._cached_spans(run) if len(run) < LONG_RUN else self._spans(run)

    def words(self, text: str) -> list[str]:
        return [run[start:end] for run in text.split() for start, end in self.spans(run)]

    def _spans(self, run: str) -> tuple[Span, ...]:
        spans: list[Span] = []
        place = 0
        while match := _TOKEN.match(run, place):
            start, place = match.span()
            if not match["word"]:
                if not match["markup"] and plain(match[0]).strip():  # else no reader sees it
                    spans.append((start, place))
            elif run[place : place + 2].count(".") == 1 and self._takes_stop(run, start, place):
                place += 1
                spans.append((start, place))
            else:
                spans += [(start + a, start + b) for a, b in self._word_spans(match["word"])]
        return tuple(spans)

    def _takes_stop(self, run: str, start: int, end: int) -> bool:
        word = run[start:end]
        is_initial = len(word) == 1 and word.isupper() and word != "I"
        return run[end] == "." and (is_initial or word.lower() in self._abbreviations)

    def _word_spans(self, word: str) -> list[Span]:
        if _is_plain_word(word):
            return [(0, len(word))]
        clitics: list[Span] = []
        while len(clitics) < 3 and (clitic := _CLITIC.search(word)):
            clitics.insert(0, clitic.span())
            word = word[: clitic.start()]
        form = fold(word)
        if " " in form and not (
            self._lexicon.readings(form) or self._lexicon.readings(form.replace(" ", ""))
        ):
            return [part.span() for part in _HYPHEN_PARTS.finditer(word)] + clitics
        return [(0, len(word)), *clitics]
