"""Tokens that a Python caller has already split."""

from collections.abc import Iterator, Sequence

from wsdtag.document import Sentence, tokenized_sentence


def token_sentences(text: Sequence[str | Sequence[str]], doc_id: str) -> Iterator[Sentence]:
    """`text` is one sentence's tokens, or a list of such sentences."""
    sentences = [list(text)] if all(isinstance(item, str) for item in text) else text
    start = 0
    for number, sentence in enumerate(sentences):
        given = list(sentence) if isinstance(sentence, list | tuple) else [None]
        tokens = [token for token in given if isinstance(token, str)]
        if len(tokens) != len(given):
            raise TypeError("a text is a string, a list of strings, or a list of such lists")
        if tokens:
            made = tokenized_sentence(f"{doc_id}.s{number:03d}", tokens, start)
            start += len(made.text) + 1
            yield made
