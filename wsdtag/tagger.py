"""The pipeline from sentences to senses, and the Python API."""

import json
import os
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial
from pathlib import Path

from wsdtag.document import Alternative, Passage, Sentence, Target, Word, passages_of
from wsdtag.formats.tokens import token_sentences
from wsdtag.lexicon.lexicon import POS_TAGS, Entry
from wsdtag.methods.base import Context, Query
from wsdtag.methods.choice import Rankings, rank
from wsdtag.methods.loading import ModelName, load_method, load_prototypes, model_folder
from wsdtag.methods.prototype import PrototypeMethod
from wsdtag.model.folder import ANALYSIS
from wsdtag.parallel import Workers
from wsdtag.text.analysis import Analyser
from wsdtag.text.sentences import split_sentences
from wsdtag.text.tokens import Tokenizer

Text = str | Sequence[str] | Sequence[Sequence[str]]  # raw, tokens, or sentences of tokens


class Tagger:
    """Tags English text with WordNet senses. One tagger may be shared between threads.

    `model` is a folder made by `wsdtag train`, or "first-sense", "mfs" or "lesk".
    `examples` is a table that teaches senses, which with `only_taught` replace their words' own.
    `without` names sense keys to remove.
    `top` counts the ranked senses kept for each word: the answer and its alternatives.
    Answers below `min_confidence` are left out. `threads` defaults to the usable cores.
    """

    def __init__(
        self,
        model: ModelName = None,
        examples: str | os.PathLike[str] | None = None,
        *,
        only_taught: bool = False,
        without: Iterable[str] = (),
        top: int = 1,
        min_confidence: float = 0.0,
        threads: int | None = None,
    ) -> None:
        if top < 1 or not 0 <= min_confidence <= 1 or (threads is not None and threads < 1):
            raise ValueError("top and threads must be 1 or more, and min_confidence from 0 to 1")
        if only_taught and not examples:
            raise ValueError("only_taught needs examples")
        self.folder = model_folder(model)
        self.method = load_method(model, self.folder)
        self._teaching = None
        if examples or without:
            from wsdtag.teaching.setup import Teaching

            removed = [without] if isinstance(without, str) else list(without)
            path = Path(examples) if examples else None
            self._teaching = Teaching(path, removed, self.method.lexicon, only_taught=only_taught)
        self._untaught = self.method
        if self._teaching:
            self.method = self._teaching.teach(self.method)
        self.lexicon = self.method.lexicon
        self.top = top
        self.min_confidence = min_confidence
        self.threads = threads

    def annotate(self, text: Text) -> list[Word]:
        """The tagged words of one document, in order.

        `text` is a string, a sentence's tokens, or a list of such sentences.
        Offsets into tokens count in the tokens joined by single spaces.
        """
        passages = list(self._passages(text, 0))
        if len(passages) == 1:
            return _words(self.tag(passages[0]))
        with Workers(self.threads) as workers:
            return [word for passage in workers.map(self.tag, passages) for word in _words(passage)]

    def pipe(self, texts: Iterable[Text]) -> Iterator[list[Word]]:
        """`annotate` for many documents: lazy, in order, and on all threads."""
        if isinstance(texts, str):
            raise TypeError("pipe takes many texts; for one string, call annotate")
        return self._pipe(iter(texts))

    def tag(self, passage: Passage) -> Passage:
        """Fill in the words of a passage's sentences."""
        context, queries, targets = self.prepare(passage)
        rankings = rank(self.method, context, queries)
        for number, (query, target) in enumerate(zip(queries, targets, strict=True)):
            if rankings.probabilities[rankings.bounds[number]] >= self.min_confidence:
                sentence = passage.sentences[query.sentence]
                word = self._word(passage.doc, sentence, target, query.entry, rankings, number)
                sentence.words.append(word)
        return passage

    def prepare(self, passage: Passage) -> tuple[Context, list[Query], list[Target]]:
        """Analyse a passage unless its targets are given, and look them up."""
        context = Context(passage.sentences)
        given = all(sentence.targets is not None for sentence in passage.sentences)
        if context.starts[-1] and not given:
            analyser, reader = self._analysis
            outputs = context.outputs(reader.session)
            analyser.analyse(passage.sentences, outputs, partial(reader.fits, outputs))
        queries, targets = context.queries, []
        for number, sentence in enumerate(passage.sentences):
            start = context.starts[number]
            for target in sentence.targets or ():
                entry = self.lexicon.entry(target.lemma, target.pos)
                if entry is None and given:
                    entry = self._under_any_pos(target)
                if entry:
                    queries.append(Query(number, tuple([start + t for t in target.tokens]), entry))
                    targets.append(target)
                elif given:
                    passage.unknown.append(target)
        return context, queries, targets

    @property
    def tokenizer(self) -> Tokenizer:
        return self._analysis[0].tokenizer

    @cached_property
    def _analysis(self) -> tuple[Analyser, PrototypeMethod]:
        """What reads raw text: this model if it has a part-of-speech head, else the shipped one."""
        folder, reader = self.folder, self._untaught
        if not (folder.has(ANALYSIS) and isinstance(reader, PrototypeMethod)):
            folder = folder if folder.has(ANALYSIS) else model_folder(None)
            reader = load_prototypes(folder)
        if self._teaching:
            reader = reader.with_lexicon(self._teaching.lexicon(reader.lexicon, for_analysis=True))
        return Analyser(reader.lexicon, json.loads(folder.read(ANALYSIS))), reader

    def _pipe(self, texts: Iterator[Text]) -> Iterator[list[Word]]:
        passages = (p for number, text in enumerate(texts) for p in self._passages(text, number))
        words: list[Word] = []
        with Workers(self.threads) as workers:
            for passage in workers.map(self.tag, passages):
                words += _words(passage)
                if passage.ends_document:
                    yield words
                    words = []

    def _passages(self, text: Text, number: int) -> Iterator[Passage]:
        doc = f"d{number:03d}"
        if isinstance(text, str):
            return passages_of(doc, split_sentences([text], self.tokenizer, f"text {number}", doc))
        return passages_of(doc, token_sentences(text, doc))

    def _under_any_pos(self, target: Target) -> Entry | None:
        if self._untaught.lexicon.entry(target.lemma, target.pos):
            return None  # its senses were all removed
        return next(filter(None, (self.lexicon.entry(target.lemma, pos) for pos in POS_TAGS)), None)

    def _word(
        self,
        doc: str,
        sentence: Sentence,
        target: Target,
        entry: Entry,
        rankings: Rankings,
        number: int,
    ) -> Word:
        spans = sentence.spans(target.tokens)
        start, end = spans[0]
        text = sentence.text[start - sentence.start : end - sentence.start]
        text = text if text.isalpha() else " ".join(text.split())
        best, last = rankings.bounds[number : number + 2]
        key, synset, offset, supersense, definition = self.lexicon.sense(rankings.senses[best])
        alternatives = []
        for place in range(best + 1, min(best + self.top, last)):
            other = self.lexicon.sense(rankings.senses[place])
            confidence = rankings.probabilities[place]
            alternatives.append(Alternative(other.key, other.synset, confidence, other.definition))
        return Word(
            doc, target.id, start, end, text, entry.lemma, entry.pos, key, synset,
            rankings.probabilities[best], rankings.sources[number], definition,
            spans, offset, supersense, tuple(alternatives), target.tokens,
        )  # fmt: skip


def _words(passage: Passage) -> list[Word]:
    return [word for sentence in passage.sentences for word in sentence.words]
