"""Inputs through a tagger into one output."""

from collections.abc import Sequence
from typing import TextIO

from wsdtag.document import Passage
from wsdtag.formats.inputs import Input, read_passages
from wsdtag.formats.jsonl import JsonLinesWriter
from wsdtag.formats.keys import KeyWriter
from wsdtag.formats.tsv import TsvWriter
from wsdtag.formats.writer import Layout, Writer
from wsdtag.jobs.options import Options
from wsdtag.lexicon.spelling import fold
from wsdtag.parallel import Workers
from wsdtag.progress import say
from wsdtag.tagger import Tagger

HTML_TOP = 3


class Annotator:
    """A loaded model with a run's options. Several threads may write with it at once."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self.tagger = Tagger(
            options.model,
            options.examples,
            only_taught=options.only_taught,
            without=options.without,
            top=max(options.top, HTML_TOP) if options.output_format == "html" else options.top,
            min_confidence=options.min_confidence,
        )
        self._wanted = [f" {fold(word)} " for word in options.words]

    def write(self, inputs: Sequence[Input], kind: str, output: TextIO, workers: Workers) -> None:
        writer = self._writer(kind)
        live = any(item.source.is_stream for item in inputs)
        passages = read_passages(inputs, lambda: self.tagger.tokenizer)
        opening = writer.opening()  # held back, so that input that fails at once leaves nothing
        for passage in workers.map(self._tag, passages, live=live):
            for target in passage.unknown:
                say(f"{target.id}: no answer, since WordNet has no sense for '{target.lemma}'")
            output.write(opening + writer.render(passage))
            opening = ""
            if live:
                output.flush()
        output.write(opening + writer.closing())
        output.flush()

    def _tag(self, passage: Passage) -> Passage:
        self.tagger.tag(passage)
        for sentence in passage.sentences if self._wanted else ():
            sentence.words = [word for word in sentence.words if self._is_wanted(word.lemma)]
        return passage

    def _is_wanted(self, lemma: str) -> bool:
        parts = f" {fold(lemma)} "
        return any(wanted in parts for wanted in self._wanted)

    def _writer(self, kind: str) -> Writer:
        layout = Layout(alternatives=self.options.top > 1, concordance=self.options.concordance)
        if kind == "conllu":
            from wsdtag.formats.conllu import ConlluWriter

            return ConlluWriter(layout)
        if kind == "html":
            from wsdtag.formats.html import HtmlWriter

            return HtmlWriter(layout, self.tagger.lexicon)
        return {"tsv": TsvWriter, "key": KeyWriter, "jsonl": JsonLinesWriter}[kind](layout)
