"""CoNLL-U."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

import conllu
from conllu.exceptions import ParseException

from wsdtag.document import Passage, Sentence, Word, tokenized_sentence
from wsdtag.formats.source import Source
from wsdtag.formats.writer import Layout, Writer
from wsdtag.text.tags import UPOS, treebank_tag

_FIELDS = ("id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc")
_OUR_KEYS = ("SenseKey=", "Synset=", "MWELemma=", "SenseAlternatives=")
# All columns but the id are wanted as they stand.
_PARSERS = {"id": conllu.parser.DEFAULT_FIELD_PARSERS["id"]} | dict.fromkeys(
    _FIELDS[1:], lambda line, column: line[column]
)


class Block(NamedTuple):
    """A sentence as it was written, and its words without ranges and empty nodes."""

    lines: list[str]
    words: list[Any]
    opens_document: bool


def read_blocks(source: Source, chunks: Iterator[str] | None = None) -> Iterator[Block]:
    for is_blank, group in groupby(source.lines(chunks), key=lambda line: not line[1].strip()):
        if is_blank:
            continue
        lines, words = [], []
        for number, line in group:
            lines.append(line)
            if not line.startswith("#"):
                token = _parse_token(source, number, line)
                if isinstance(token["id"], int):
                    words.append(token)
        yield Block(lines, words, any(line.startswith("# newdoc") for line in lines))


def _parse_token(source: Source, number: int, line: str) -> Any:
    try:
        if line.count("\t") != len(_FIELDS) - 1:
            raise ParseException(f"it has {len(line.split(chr(9)))} tab-separated columns, not 10")
        token = conllu.parser.parse_line(line, _FIELDS, _PARSERS)
        if token["id"] is None or len(token) != len(_FIELDS):
            raise ParseException("a column is empty or has two spaces in a row")
    except ParseException as error:
        problem = f"this is not a CoNLL-U token line: {error}. Repair it, or use --from text."
        raise source.error(number, problem) from None
    return token


def read_conllu(
    source: Source, chunks: Iterator[str] | None, doc_id: str
) -> Iterator[Iterator[Sentence]]:
    """The sentences of each "# newdoc" in turn. Ids and offsets run on through the file."""

    def numbered() -> Iterator[tuple[int, Sentence]]:
        document = start = 0
        for number, block in enumerate(read_blocks(source, chunks)):
            forms = [word["form"] for word in block.words]
            sentence = tokenized_sentence(f"{doc_id}.s{number:03d}", forms, start)
            sentence.tags = [treebank_tag(word["upos"], word["deprel"]) for word in block.words]
            sentence.lemmas = [word["lemma"].removeprefix("_") for word in block.words]
            sentence.original = block
            document += block.opens_document
            start += len(sentence.text) + bool(forms)
            yield document, sentence

    for _, group in groupby(numbered(), key=lambda pair: pair[0]):
        yield (sentence for _, sentence in group)


class ConlluWriter(Writer):
    def __init__(self, layout: Layout) -> None:
        super().__init__(layout)
        self._in_document = False

    def render(self, passage: Passage) -> str:
        blocks = []
        for sentence in passage.sentences:
            senses = {word.tokens[0]: _misc(word) for word in sentence.words}
            if isinstance(sentence.original, Block):
                blocks.append(_patched(sentence.original, senses))
            else:
                blocks.append(
                    _written(sentence, senses, None if self._in_document else passage.doc)
                )
            self._in_document = True
        self._in_document &= not passage.ends_document
        return "".join(blocks)


def _misc(word: Word) -> list[str]:
    values = {
        "SenseKey": word.sense,
        "Synset": word.synset,
        "MWELemma": word.lemma if len(word.tokens) > 1 or "_" in word.lemma else "",
        "SenseAlternatives": ",".join(other.sense for other in word.alternatives),
    }
    return [f"{key}=" + value.replace("|", "\\p") for key, value in values.items() if value]


def _patched(block: Block, senses: dict[int, list[str]]) -> str:
    """The input's own lines, since parsing and writing them again could change them."""
    lines, token = [], 0
    for line in block.lines:
        if line.partition("\t")[0].isdigit():
            columns, _, misc = line.rpartition("\t")
            kept = [
                item for item in misc.split("|") if item != "_" and not item.startswith(_OUR_KEYS)
            ]
            line = f"{columns}\t{'|'.join(kept + senses.get(token, [])) or '_'}"
            token += 1
        lines.append(line)
    return "\n".join(lines) + "\n\n"


def _written(sentence: Sentence, senses: dict[int, list[str]], new_doc: str | None) -> str:
    metadata: dict[str, Any] = {} if new_doc is None else {"newdoc id": _one_line(new_doc)}
    if sentence.opens_paragraph:
        metadata["newpar"] = None
    metadata |= {"sent_id": _one_line(sentence.id), "text": _one_line(sentence.text)}
    tokens = []
    rows = zip(sentence.tokens, sentence.lemmas or (), sentence.tags or (), strict=True)
    for number, (form, lemma, tag) in enumerate(rows):
        joined = sentence.starts[number + 1 : number + 2] == [sentence.starts[number] + len(form)]
        misc = "|".join(["SpaceAfter=No"] * joined + senses.get(number, [])) or None
        known = (number + 1, _one_line(form), _one_line(lemma), UPOS.get(tag, tag))
        tokens.append(conllu.Token(zip(_FIELDS, (*known, *[None] * 5, misc), strict=True)))
    return conllu.TokenList(tokens, conllu.Metadata(metadata)).serialize()


def _one_line(text: str) -> str:
    return " ".join(text.split())
