"""Raganato XML, the format of the all-words benchmarks."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from xml.sax import SAXParseException
from xml.sax.handler import ContentHandler
from xml.sax.saxutils import escape, quoteattr
from xml.sax.xmlreader import AttributesImpl

from defusedxml import DefusedXmlException
from defusedxml.expatreader import DefusedExpatParser

from wsdtag.document import Sentence, Target, tokenized_sentence
from wsdtag.errors import WsdtagError
from wsdtag.formats.source import MAX_LINE, Source
from wsdtag.text.tags import coarse

# The 12-tag universal set, where it differs from UPOS.
_UPOS = {".": "PUNCT", "PRT": "PART", "CONJ": "CCONJ"}
_UNIVERSAL = {upos: tag for tag, upos in _UPOS.items()}
_NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_PARENTS = {"text": "corpus", "sentence": "text", "wf": "sentence", "instance": "sentence"}

_Placed = tuple[tuple[int, str], Sentence]  # with its <text>'s number and id


def read_raganato(
    source: Source, chunks: Iterator[str] | None = None
) -> Iterator[tuple[str, Iterator[Sentence]]]:
    """Each <text>'s id and its sentences, which must be used up before the next <text>."""
    for (_, doc), group in groupby(_parse(source, chunks), key=itemgetter(0)):
        yield doc, map(itemgetter(1), group)


def format_raganato(
    name: str, documents: Iterable[tuple[str, Iterable[Sentence]]]
) -> Iterator[str]:
    """The lines of a file. Each target must be a single token."""
    yield f'<?xml version="1.0" encoding="UTF-8" ?>\n<corpus lang="en" source={quoteattr(name)}>\n'
    for doc, sentences in documents:
        yield f"<text id={quoteattr(doc)}>\n"
        for sentence in sentences:
            yield f"<sentence id={quoteattr(sentence.id)}>\n"
            targets = {target.tokens[0]: target for target in sentence.targets or ()}
            rows = zip(sentence.tokens, sentence.lemmas or (), sentence.tags or (), strict=True)
            for number, (token, lemma, tag) in enumerate(rows):
                element, opening, tag = "wf", "wf", _UNIVERSAL.get(coarse(tag), coarse(tag))
                if target := targets.get(number):
                    element, opening = "instance", f"instance id={quoteattr(target.id)}"
                    lemma, tag = target.lemma, target.pos
                line = (
                    f'<{opening} lemma={quoteattr(lemma)} pos="{tag}">{escape(token)}</{element}>'
                )
                yield _NOT_XML.sub("_", line) + "\n"
            yield "</sentence>\n"
        yield "</text>\n"
    yield "</corpus>\n"


def _parse(source: Source, chunks: Iterator[str] | None) -> Iterator[_Placed]:
    # With external entities left on, defusedxml refuses them aloud instead of dropping them.
    parser = DefusedExpatParser(forbid_entities=True, forbid_external=True)
    handler = _Handler(source, parser)
    parser.setContentHandler(handler)
    started = False
    try:
        for chunk in chunks or source.chunks():
            if not started:  # blank lines before the declaration are harmless
                handler.skipped_lines += chunk.count("\n", 0, len(chunk) - len(chunk.lstrip()))
                chunk = chunk.lstrip()
            if chunk:
                started = True
                parser.feed(chunk)
                yield from handler.take()
        parser.close()
    except SAXParseException as error:
        raise source.error(
            (error.getLineNumber() or 1) + handler.skipped_lines,
            f"the XML is malformed or cut off ({error.getMessage()}). Repair it or copy it again.",
        ) from None
    except DefusedXmlException:
        raise handler.error(
            "entities and outside DTDs are never expanded or fetched. Remove the <!DOCTYPE>."
        ) from None
    yield from handler.take()


class _Handler(ContentHandler):
    def __init__(self, source: Source, parser: DefusedExpatParser) -> None:
        super().__init__()
        self.skipped_lines = 0
        self._source, self._parser = source, parser
        self._finished: list[_Placed] = []
        self._open: list[str] = []
        self._instance_ids: set[str] = set()
        self._doc = self._sentence_id = ""
        self._documents = self._sentences = self._offset = self._size = 0
        self._tokens: list[tuple[list[str], AttributesImpl]] = []
        self._targets: list[Target] = []

    def take(self) -> list[_Placed]:
        finished, self._finished = self._finished, []
        return finished

    def error(self, problem: str) -> WsdtagError:
        return self._source.error(self._parser.getLineNumber() + self.skipped_lines, problem)

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        parent = self._open[-1] if self._open else None
        if _PARENTS.get(name) != parent or (parent is None and name != "corpus"):
            raise self.error(
                f"<{name}> does not belong here. Raganato XML nests <corpus>, <text>, <sentence>, "
                "then <wf> and <instance>. To tag the file as plain text, use --from text."
            )
        self._open.append(name)
        if name == "text":
            self._doc = attrs.get("id") or f"d{self._documents:03d}"
            self._documents += 1
            self._sentences = self._offset = 0
        elif name == "sentence":
            self._sentence_id = attrs.get("id") or f"{self._doc}.s{self._sentences:03d}"
            self._sentences += 1
            self._tokens, self._targets, self._size = [], [], 0
        elif name != "corpus":
            if name == "instance":
                self._targets.append(self._target(attrs))
            self._tokens.append(([], attrs))

    def _target(self, attrs: AttributesImpl) -> Target:
        instance_id, lemma, pos = (attrs.get(name, "").strip() for name in ("id", "lemma", "pos"))
        if len(instance_id.split()) != 1 or not lemma or not pos:
            raise self.error("an <instance> needs an id with no spaces, a lemma and a pos.")
        if instance_id in self._instance_ids:
            raise self.error(f"the id {instance_id} is used twice. Give each <instance> its own.")
        self._instance_ids.add(instance_id)
        return Target((len(self._tokens),), lemma, pos.upper(), instance_id)

    def characters(self, content: str) -> None:
        if self._open[-1] in ("wf", "instance"):
            self._tokens[-1][0].append(content)
            self._size += len(content)
            if self._size > MAX_LINE:
                raise self.error(f"the <sentence> has over {MAX_LINE:,} characters. Split it.")
        elif content.strip():
            raise self.error("this text is outside any <wf> or <instance>. Put it inside one.")

    def endElement(self, name: str) -> None:
        self._open.pop()
        if name == "sentence" and self._tokens:
            tokens = [
                " ".join("".join(parts).split()) or attrs.get("lemma", "_")
                for parts, attrs in self._tokens
            ]
            sentence = tokenized_sentence(self._sentence_id, tokens, self._offset)
            tags = [attrs.get("pos", "X").upper() for _, attrs in self._tokens]
            sentence.tags = [_UPOS.get(tag, tag) for tag in tags]
            sentence.lemmas = [
                attrs.get("lemma") or token.lower()
                for token, (_, attrs) in zip(tokens, self._tokens, strict=True)
            ]
            sentence.targets = self._targets
            self._offset += len(sentence.text) + 1
            self._finished.append(((self._documents, self._doc), sentence))
