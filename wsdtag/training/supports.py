"""Support prototypes: the mean of a sense's uses in WordNet itself, as the encoder sees them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from wsdtag.corpora.cases import cases_of
from wsdtag.corpora.definitions import Definitions
from wsdtag.corpora.glosses import example_sentences, synset_members
from wsdtag.corpora.training_data import TrainingData
from wsdtag.lexicon.candidates import Floats
from wsdtag.model.prototypes import unit, word_vectors
from wsdtag.model.session import EncoderSession
from wsdtag.parallel import Workers
from wsdtag.progress import track

SAMPLED_DOCUMENTS = 400
OPENING = 10  # sentences
MENTION = "mention"  # in another synset's definition


class Use(NamedTuple):
    kind: str
    synset: int
    tokens: tuple[int, ...]


def support_prototypes(data: TrainingData, session: EncoderSession, width: int) -> Floats:
    """(synsets, width): a unit vector for each synset of an ambiguous word, and else zeros."""
    lexicon = data.lexicon
    contested = {
        synset
        for synset, members in synset_members(lexicon).items()
        if any(len(entry.senses) > 1 for entry, _ in members)
    }
    sentences = [
        (words, wanted)
        for words, uses in _sentences(data)
        if (wanted := [use for use in uses if use.synset in contested])
    ]

    def encode(sentence: tuple[Sequence[str], list[Use]]) -> Floats:
        words, uses = sentence
        return unit(word_vectors(session.encode([words]), [use.tokens for use in uses], width))

    with Workers() as workers:
        encoded = track(workers.map(encode, sentences), "supports", len(sentences))
        vectors = np.concatenate(list(encoded))
    kinds = np.array([use.kind for _, uses in sentences for use in uses])
    synsets = np.array([use.synset for _, uses in sentences for use in uses])
    for kind in np.unique(kinds):  # what all uses of one kind share says nothing about a sense
        vectors[kinds == kind] -= vectors[kinds == kind].mean(0)
    mentioned = synsets[kinds == MENTION]  # some have hundreds of mentions, all alike
    vectors[kinds == MENTION] /= np.sqrt(np.bincount(mentioned)[mentioned, None])
    sums = np.zeros((len(lexicon.synset_names), width), np.float32)
    np.add.at(sums, synsets, vectors)
    return unit(sums)


def ordinary_vector(data: TrainingData, session: EncoderSession, width: int) -> Floats:
    """The mean unit vector of the corpus's tokens, from which a text's topic is measured."""
    openings = (
        [s.words for s in d.sentences[:OPENING]]
        for d in data.train[:: len(data.train) // SAMPLED_DOCUMENTS + 1]
    )
    mean: Floats = np.concatenate([unit(session.encode(o)[:, :width]) for o in openings]).mean(0)
    return mean


def _sentences(data: TrainingData) -> Iterator[tuple[Sequence[str], list[Use]]]:
    lexicon = data.lexicon
    definitions = Definitions(lexicon)
    for synset in range(len(lexicon.synset_names)):
        if lexicon.definitions[synset]:
            words, lemmas, mentions = definitions.of(synset)
            yield words, [Use("definition", synset, lemmas), *(Use(MENTION, *m) for m in mentions)]
    for synset, sentence in example_sentences(lexicon):
        yield sentence.words, [Use("example", synset, sentence.instances[0].tokens)]
    # A corpus's own labels have no definition, so its sentences are their supports.
    for case in cases_of(data.train, lexicon):
        for query, gold in zip(case.queries, case.gold, strict=True):
            start = case.context.starts[query.sentence]
            uses = [
                Use("corpus", synset, tuple(token - start for token in query.tokens))
                for synset in lexicon.sense_synset[list(gold)].tolist()
                if not lexicon.definitions[synset]
            ]
            yield case.context.sentences[query.sentence].tokens, uses
