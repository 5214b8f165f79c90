"""Labelled corpora from SemCor, Senseval, pseudo-words and translations, as Raganato files."""

import random
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from wsdtag.corpora.labelled import Instance, LabelledDocument, LabelledSentence
from wsdtag.corpora.nltk_data import corpus_reader
from wsdtag.corpora.occurrences import documents_with, find_words
from wsdtag.corpora.semcor import read_semcor_files
from wsdtag.document import Sentence, Target, tokenized_sentence
from wsdtag.errors import WsdtagError
from wsdtag.formats.destination import open_output
from wsdtag.formats.raganato import format_raganato
from wsdtag.formats.source import Source
from wsdtag.lexicon.keys import key_word
from wsdtag.lexicon.spelling import fold, plain
from wsdtag.tagger import Tagger
from wsdtag.text.sentences import split_sentences
from wsdtag.text.tags import penn_to_upos

SENSEVAL_WORDS = {"hard": "ADJ", "interest": "NOUN", "line": "NOUN", "serve": "VERB"}


def semcor() -> Iterator[LabelledDocument]:
    """As in the Raganato release: a multiword is one token, and names keep their stand-ins."""
    for file in read_semcor_files():
        sentences = []
        for tokens in file.sentences:
            words = [token.text.replace("_", " ").strip() or "_" for token in tokens]
            instances = [
                Instance((place,), *named, token.keys)
                for place, token in enumerate(tokens)
                if token.keys and (named := key_word(token.keys[0]))
            ]
            upos = [penn_to_upos(token.penn_tag) for token in tokens]
            sentences.append(LabelledSentence(words, instances, upos=upos))
        yield LabelledDocument(file.name, sentences)


def senseval(word: str) -> Iterator[LabelledDocument]:
    """Each example is a document of its own."""
    for example in corpus_reader("senseval").instances(f"{word}.pos"):
        # A few tokens have no tag.
        pairs = [pair if isinstance(pair, tuple) else (pair, "") for pair in example.context]
        instance = Instance((example.position,), word, SENSEVAL_WORDS[word], example.senses)
        words, upos = [text or "_" for text, _ in pairs], [penn_to_upos(tag) for _, tag in pairs]
        yield LabelledDocument("", [LabelledSentence(words, [instance], upos=upos)])


def pseudoword(
    words: Sequence[str], pos: str, texts: Sequence[Source]
) -> Iterator[LabelledDocument]:
    """Every use of the words becomes one made-up word, labelled with the word that it was."""
    tagger = Tagger()
    blend = "".join(fold(word).replace(" ", "") for word in words)
    for source in texts:
        for document in documents_with([(word, pos) for word in words], source, tagger):
            for sentence in document.sentences:
                for (token,), *_ in sentence.instances:
                    sentence.words[token] = blend
                sentence.instances = [
                    Instance(i.tokens, blend, pos, (i.lemma,)) for i in sentence.instances
                ]
            yield document


def parallel(
    word: str, pos: str, translations: Sequence[str], english: Source, foreign: Source
) -> Iterator[LabelledDocument]:
    """A line that has the word once, and whose twin has just one of the translations.

    A translation is its forms joined by commas; the first is the label.
    """
    tagger = Tagger()
    lines, twins = ([line for _, line in source.lines()] for source in (english, foreign))
    if len(lines) != len(twins):
        raise WsdtagError(
            f"{english.name} has {len(lines)} lines and {foreign.name} has {len(twins)}. "
            "They must be aligned line by line."
        )

    def spaced(text: str) -> str:
        return (
            f" {' '.join(''.join(c if c.isalnum() else ' ' for c in plain(text).lower()).split())} "
        )

    choices = [[form.strip() for form in translation.split(",")] for translation in translations]

    def candidates() -> Iterator[tuple[str, list[Sentence]]]:
        for line, twin in zip(lines, map(spaced, twins), strict=True):
            found = [forms[0] for forms in choices if any(spaced(form) in twin for form in forms)]
            if len(found) == 1:
                yield found[0], list(split_sentences([line], tagger.tokenizer, english.name, ""))

    for label, sentences in find_words([(word, pos)], candidates(), tagger):
        if sum(len(sentence.instances) for sentence in sentences) == 1:
            for sentence in sentences:
                sentence.instances = [
                    i._replace(labels=(label.replace(" ", "_"),)) for i in sentence.instances
                ]
            yield LabelledDocument(label, sentences)


def split(
    documents: Iterable[LabelledDocument], part: str, train_size: int | None, seed: int
) -> list[tuple[int, LabelledDocument]]:
    """The "train" or "test" documents, or "all", each with its number among all.

    `train_size` counts instances, and defaults to four fifths of them.
    """
    numbered = list(enumerate(documents))
    if part == "all":
        return numbered
    sizes = [sum(len(s.instances) for s in document.sentences) for _, document in numbered]
    room = round(0.8 * sum(sizes)) if train_size is None else train_size
    train = set()
    for number in random.Random(seed).sample(range(len(numbered)), len(numbered)):
        if room > 0:
            train.add(number)
            room -= sizes[number]
    return [pair for pair in numbered if (pair[0] in train) == (part == "train")]


def write_corpus(
    name: str, documents: Sequence[tuple[int, LabelledDocument]], xml: Path, keys: Path
) -> int:
    """Returns the number of instances."""
    if not documents:
        raise WsdtagError("no instance was found. Check the words, --pos and --train-size.")
    lines = []

    def sentences(doc: str, document: LabelledDocument) -> Iterator[Sentence]:
        for number, source in enumerate(document.sentences):
            sentence = tokenized_sentence(f"{doc}.s{number:03d}", source.words, 0)
            sentence.lemmas = source.lemmas or [w.lower().replace(" ", "_") for w in source.words]
            sentence.tags, sentence.targets = source.upos, []
            for place, (tokens, lemma, pos, labels) in enumerate(source.instances):
                sentence.targets.append(Target(tokens, lemma, pos, f"{sentence.id}.t{place:03d}"))
                lines.append(f"{sentence.targets[-1].id} {' '.join(labels)}\n")
            yield sentence

    texts = ((f"d{n:03d}", sentences(f"d{n:03d}", document)) for n, document in documents)
    with open_output(xml) as xml_stream, open_output(keys) as key_stream:
        xml_stream.writelines(format_raganato(name, texts))
        key_stream.writelines(lines)
    return len(lines)
