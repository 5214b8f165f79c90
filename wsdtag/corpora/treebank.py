"""Tags and inflection from a Universal Dependencies treebank."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from wsdtag.corpora.labelled import NO_USUAL_TAG, LabelledDocument, LabelledSentence
from wsdtag.formats.conllu import read_blocks
from wsdtag.formats.source import Source
from wsdtag.lexicon.spelling import fold
from wsdtag.text.tags import INFLECTED, TAGS, UNSURE, WORDNET_POS, treebank_tag


def read_treebank(path: Path) -> list[LabelledDocument]:
    documents: list[LabelledDocument] = []
    for _, tokens, opens_document in read_blocks(Source(path)):
        if opens_document or not documents:
            documents.append(LabelledDocument(path.name, []))
        sentence = LabelledSentence([token["form"] for token in tokens])
        for number, token in enumerate(tokens):
            tag = treebank_tag(token["upos"], token["deprel"]).removesuffix(UNSURE)
            if tag in TAGS:
                sentence.tags[number] = (tag,)
            if tag in WORDNET_POS and token["lemma"] != "_":
                sentence.cues[number, INFLECTED] = fold(token["form"]) != fold(token["lemma"])
        if tokens:
            documents[-1].sentences.append(sentence)
    return documents


def narrow_tags(
    documents: Sequence[LabelledDocument], treebank: Sequence[LabelledDocument]
) -> None:
    """Of the tags that a corpus allows a word, keep those the treebank gives it, or the usual one.

    Left a free choice, the encoder learns to call a corpus's adverbs determiners.
    """
    seen = Counter(
        (sentence.words[token].lower(), tags[0])
        for document in treebank
        for sentence in document.sentences
        for token, tags in sentence.tags.items()
    )
    for sentence in (sentence for document in documents for sentence in document.sentences):
        for token, tags in list(sentence.tags.items()):
            word = sentence.words[token]
            kept = tuple(tag for tag in tags if tag != "PROPN" and seen[word.lower(), tag] > 1)
            as_name = ("PROPN",) if "PROPN" in tags and not word.islower() else ()
            sentence.tags[token] = tuple(dict.fromkeys((kept or tags[:1]) + as_name))
            if sentence.tags[token] == (NO_USUAL_TAG,):
                del sentence.tags[token]
