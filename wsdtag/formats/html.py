"""One self-contained page in which to read the text and correct its senses."""

import base64
import hashlib
import json
from html import escape
from importlib.resources import files

from wsdtag.document import Passage, Sentence, Word
from wsdtag.formats.writer import Layout, Writer
from wsdtag.lexicon.lexicon import Lexicon

DOUBTFUL = 0.5  # confidence


def _asset(name: str) -> str:
    return (files("wsdtag.formats") / "page" / name).read_text(encoding="utf-8")


class HtmlWriter(Writer):
    """Each word names a row of a table of senses, which closes the page."""

    def __init__(self, layout: Layout, lexicon: Lexicon) -> None:
        super().__init__(layout)
        self._lexicon = lexicon
        self._entries: dict[tuple[str, str], tuple[int, dict[str, int]]] = {}
        self._table: list[object] = []
        self._in_document = False
        self._script = _asset("reader.js")

    def opening(self) -> str:
        digest = base64.b64encode(hashlib.sha256(self._script.encode()).digest()).decode()
        return _asset("opening.html").format(script_hash=digest, style=_asset("reader.css"))

    def render(self, passage: Passage) -> str:
        if not passage.sentences:
            return ""
        parts = ["<section>" if self._in_document else f"<section><h2>{escape(passage.doc)}</h2>"]
        for number, sentence in enumerate(passage.sentences):
            parts.append("<p>" if sentence.opens_paragraph or not number else " ")
            parts.append(self._sentence(sentence))
        self._in_document = not passage.ends_document
        return "".join(parts) + "</section>\n"

    def closing(self) -> str:
        table = json.dumps(self._table, separators=(",", ":")).replace("<", "\\u003c")
        return (
            f'</main>\n<script type="application/json" id="entries">{table}</script>\n'
            f"<script>{self._script}</script>\n</body>\n</html>\n"
        )

    def _sentence(self, sentence: Sentence) -> str:
        parts, place = ['<span class="s">'], 0
        for word in sentence.words:
            start, end = word.start - sentence.start, word.end - sentence.start
            parts += escape(sentence.text[place:start]), self._word(word)
            place = end
        return "".join(parts) + escape(sentence.text[place:]) + "</span>"

    def _word(self, word: Word) -> str:
        if (word.lemma, word.pos) not in self._entries:
            entry = self._lexicon.entry(word.lemma, word.pos)
            senses = [self._lexicon.sense(sense) for sense in entry.senses] if entry else []
            places = {sense.key: place for place, sense in enumerate(senses)}
            self._entries[word.lemma, word.pos] = len(self._table), places
            self._table.append(
                [word.lemma, word.pos, [[s.key, s.synset, s.definition] for s in senses]]
            )
        row, places = self._entries[word.lemma, word.pos]
        ranked = [
            (word.sense, word.confidence),
            *((a.sense, a.confidence) for a in word.alternatives),
        ]
        odds = " ".join(f"{places[key]}:{confidence}" for key, confidence in ranked)
        kind = "w doubtful" if word.confidence < DOUBTFUL else "w"
        return (
            f'<span class="{kind}" tabindex="0" data-entry="{row}" data-odds="{odds}">'
            f"{escape(word.text)}</span>"
        )
