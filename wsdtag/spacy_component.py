"""`nlp.add_pipe("wsdtag")`: senses on spaCy's tokens."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import tee

from spacy.language import Language
from spacy.tokens import Doc, Token

from wsdtag.document import Word
from wsdtag.tagger import Tagger

ATTRIBUTES = {
    "sense": "sense",
    "synset": "synset",
    "sense_lemma": "lemma",
    "sense_confidence": "confidence",
    "sense_definition": "definition",
}


class SenseComponent:
    """Reads `doc.text` itself, so answers are the same whatever else is in the pipeline.

    Every token of a multiword gets its sense. The values are plain, so a Doc still serializes.
    """

    def __init__(self, tagger: Tagger) -> None:
        self.tagger = tagger
        for name in ATTRIBUTES:
            if not Token.has_extension(name):
                Token.set_extension(name, default=None)

    def __call__(self, doc: Doc) -> Doc:
        return self._mark(doc, self.tagger.annotate(doc.text))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 0) -> Iterator[Doc]:
        ahead, behind = tee(docs)
        return map(self._mark, behind, self.tagger.pipe(doc.text for doc in ahead))

    def _mark(self, doc: Doc, words: list[Word]) -> Doc:
        starts = [token.idx for token in doc]
        for word in words:
            for start, end in word.spans:
                for token in doc[bisect_right(starts, start) - 1 : bisect_right(starts, end - 1)]:
                    for name, field in ATTRIBUTES.items():
                        token._.set(name, getattr(word, field))
        return doc


@Language.factory("wsdtag", default_config={"model": None, "examples": None, "min_confidence": 0.0})
def make_component(
    nlp: Language, name: str, model: str | None, examples: str | None, min_confidence: float
) -> SenseComponent:
    return SenseComponent(Tagger(model, examples, min_confidence=min_confidence))
