"""The stretches of a text that have certain words, analysed, with those words as instances."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from wsdtag.corpora.labelled import Instance, LabelledDocument, LabelledSentence
from wsdtag.document import Sentence, passages_of
from wsdtag.formats.inputs import identify, read_passages
from wsdtag.formats.source import Source
from wsdtag.lexicon.spelling import fold
from wsdtag.parallel import Workers
from wsdtag.tagger import Tagger
from wsdtag.text.forms import Forms
from wsdtag.text.tags import WORDNET_POS

Words = Collection[tuple[str, str]]  # lemmas with their parts of speech


def documents_with(words: Words, source: Source, tagger: Tagger) -> Iterator[LabelledDocument]:
    """In plain text a blank line ends a document. The instances have no labels."""
    documents = (
        (f"{source.name} {number}", sentences)
        for number, sentences in enumerate(_documents(source, tagger))
    )
    return find_words(words, documents, tagger)


def find_words(
    words: Words, documents: Iterable[tuple[str, Sequence[Sentence]]], tagger: Tagger
) -> Iterator[LabelledDocument]:
    """Only the documents that have a word, and of those its sentences and their neighbours."""
    forms = Forms(tagger.lexicon)
    wanted = {(fold(lemma), pos): lemma for lemma, pos in words}
    lemmas = {form for form, _ in wanted}

    def instances(sentence: Sentence) -> Iterator[Instance]:
        for token, (word, tag) in enumerate(zip(sentence.tokens, sentence.tags or (), strict=True)):
            pos = WORDNET_POS.get(tag, "")
            for base, inflects in forms.of(word).bases.items():
                if (base, pos) in wanted and (not inflects or pos in inflects):
                    yield Instance((token,), wanted[base, pos], pos, ())
                    break

    def examine(document: tuple[str, list[Sentence]]) -> LabelledDocument:
        name, sentences = document
        for passage in passages_of(name, sentences):
            tagger.prepare(passage)
        return LabelledDocument(
            name,
            [
                LabelledSentence(s.tokens, list(instances(s)), lemmas=s.lemmas, upos=s.tags)
                for s in sentences
            ],
        )

    def excerpts() -> Iterator[tuple[str, list[Sentence]]]:
        for name, sentences in documents:
            has_word = [
                any(not lemmas.isdisjoint(forms.of(token).bases) for token in sentence.tokens)
                for sentence in sentences
            ]
            if any(has_word):
                yield (
                    name,
                    [s for n, s in enumerate(sentences) if any(has_word[max(n - 1, 0) : n + 2])],
                )

    with Workers() as workers:
        for document in workers.map(examine, excerpts()):
            if any(sentence.instances for sentence in document.sentences):
                yield document


def _documents(source: Source, tagger: Tagger) -> Iterator[list[Sentence]]:
    document: list[Sentence] = []
    for passage in read_passages([identify(source, None)], lambda: tagger.tokenizer):
        for sentence in passage.sentences:
            if sentence.opens_paragraph and document:
                yield document
                document = []
            document.append(sentence)
        if passage.ends_document:
            yield document
            document = []
