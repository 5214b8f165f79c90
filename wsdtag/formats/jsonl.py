"""JSON Lines."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from wsdtag.document import Passage, Sentence, Word
from wsdtag.formats.source import Source
from wsdtag.formats.tsv import concordance
from wsdtag.formats.writer import Layout, Writer
from wsdtag.text.tags import UPOS

_SHAPE = 'Each line must be one object, such as {"id": "a1", "text": "..."}.'
# JSON allows these raw, but many line readers break at them.
_LINE_SEPARATORS = {separator: f"\\u{ord(separator):04x}" for separator in "\x85\u2028\u2029"}


def read_records(source: Source, chunks: Iterator[str] | None) -> Iterator[tuple[str, str]]:
    """Each record's name and text."""
    for number, line in source.lines(chunks):
        if not line.strip():
            continue
        try:
            record = json.loads(line.removeprefix("\ufeff"))
        except (ValueError, RecursionError) as error:
            cause = error.msg if isinstance(error, json.JSONDecodeError) else "it is too large"
            raise source.error(number, f"this is not JSON ({cause}). {_SHAPE}") from None
        if not isinstance(record, dict) or not isinstance(record.get("text"), str):
            raise source.error(number, f'the record has no "text" string. {_SHAPE}')
        name = record.get("id")
        if name is None or name == "":
            name = f"{source.name}:{number}"
        yield name if isinstance(name, str) else json.dumps(name), record["text"]


class JsonLinesWriter(Writer):
    def __init__(self, layout: Layout) -> None:
        super().__init__(layout)
        self._record: list[Sentence] = []

    def render(self, passage: Passage) -> str:
        if passage.record is None:
            return "".join(
                self._line(passage.doc, sentence.id, sentence.start, sentence.text, [sentence])
                for sentence in passage.sentences
            )
        self._record += passage.sentences
        if not passage.ends_document:
            return ""
        sentences, self._record = self._record, []
        return self._line(passage.doc, passage.record_id, 0, passage.record, sentences)

    def _line(self, doc: str, name: str, start: int, text: str, parts: Sequence[Sentence]) -> str:
        tokens = [
            {
                "text": token,
                "start": at,
                "end": at + len(token),
                "lemma": lemma,
                "pos": UPOS.get(tag, tag),
            }
            for s in parts
            for token, at, lemma, tag in zip(
                s.tokens, s.starts, s.lemmas or (), s.tags or (), strict=True
            )
        ]
        senses = [self._sense(sentence, word) for sentence in parts for word in sentence.words]
        place = {"doc": doc, "id": name, "start": start, "end": start + len(text), "text": text}
        line = json.dumps(place | {"tokens": tokens, "senses": senses}, ensure_ascii=False)
        for separator, escaped in _LINE_SEPARATORS.items():
            line = line.replace(separator, escaped)
        return f"{line}\n"

    def _sense(self, sentence: Sentence, word: Word) -> dict[str, Any]:
        fields = word._asdict()
        del fields["tokens"]
        fields["alternatives"] = [other._asdict() for other in word.alternatives]
        if self.layout.concordance:
            fields["left"], fields["right"] = concordance(sentence, word)
        return fields
