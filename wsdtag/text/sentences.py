"""Sentences from a stream of raw text. How the stream is cut makes no difference."""

import re
from collections.abc import Iterable, Iterator

from wsdtag.document import Sentence
from wsdtag.errors import WsdtagError
from wsdtag.text.tokens import Tokenizer

MAX_RUN = 1_000_000  # characters with no white space, or with nothing else
MAX_SENTENCE = 1000  # tokens; text without full stops is cut here

# White space, then a run of other characters, which goes on over a line wrapped at a hyphen.
_GAP_AND_RUN = re.compile(r"(\s*+)(\S*+(?:(?<=\w-)[ \t]*+\r?\n[ \t]*+(?=\w)\S++)*+)")
_PARAGRAPH_BREAK = re.compile(r"(?:\n|\r(?!\n))\s*?[\r\n]|[\f\u2029]")
_CLOSERS = ")]\"'\u201d\u2019\u00bb"
_STOPS = ".!?\u2026"


def split_sentences(
    chunks: Iterable[str], tokenizer: Tokenizer, name: str, doc_id: str
) -> Iterator[Sentence]:
    """`name` is for errors, and `doc_id` opens each sentence's id."""
    parts: list[str] = []  # the text from `base` on
    tokens: list[str] = []
    starts: list[int] = []
    base = place = number = 0
    opens_paragraph = True

    def finish() -> Sentence:
        nonlocal parts, tokens, starts, base, number, opens_paragraph
        text, end = "".join(parts), starts[-1] + len(tokens[-1])
        sentence_text = text[starts[0] - base : end - base]
        sentence = Sentence(f"{doc_id}.s{number:03d}", starts[0], sentence_text, tokens, starts)
        sentence.opens_paragraph, opens_paragraph = opens_paragraph, False
        parts, tokens, starts, base, number = [text[end - base :]], [], [], end, number + 1
        return sentence

    for gap, run in _runs(chunks, name):
        if tokens:
            if gap != " " and _PARAGRAPH_BREAK.search(gap):
                yield finish()
                opens_paragraph = True
            elif not tokens[-1][-1].isalnum() and _ends_sentence(tokens, run):
                yield finish()
        parts += gap, run
        place += len(gap)
        for start, end in tokenizer.spans(run):
            if len(tokens) == MAX_SENTENCE:
                yield finish()
            tokens.append(run[start:end])
            starts.append(place + start)
        place += len(run)
    if tokens:
        yield finish()


def _ends_sentence(tokens: list[str], next_run: str) -> bool:
    if not next_run.strip(_CLOSERS + _STOPS) or next_run[0] in ",;:":
        return False
    last = next((token for token in reversed(tokens) if token.strip(_CLOSERS)), "")
    if not last or last.strip(_STOPS):
        return False
    # A bare stop ends a sentence even in lower-case text. After "..." or '?"' one may go on.
    return tokens[-1] in (".", "!", "?") or not next_run[0].islower()


def _runs(chunks: Iterable[str], name: str) -> Iterator[tuple[str, str]]:
    pending = ""
    line = 1
    for chunk in chunks:
        pairs = _GAP_AND_RUN.findall(pending + chunk)
        pending = ""
        # The last run may go on in the next chunk.
        while pairs and not pending.strip():
            pending = "".join(pairs.pop()) + pending
        yield from pairs
        line += chunk.count("\n")
        if len(pending) > MAX_RUN:
            raise WsdtagError(
                f"{name}, line {line}: over {MAX_RUN:,} characters in a row have no word break, "
                "or no word. Remove that stretch; the input must be plain text."
            )
    yield from (pair for pair in _GAP_AND_RUN.findall(pending) if pair[1])
