"""Support prototypes: the mean of a sense's definition and examples as the encoder sees them."""

from collections.abc import Sequence

import numpy as np

from wsdtag.corpora.cases import cases_of
from wsdtag.corpora.glosses import example_sentences, gloss_sentence, synset_members
from wsdtag.corpora.labelled import LabelledSentence
from wsdtag.corpora.training_data import TrainingData
from wsdtag.lexicon.candidates import Floats
from wsdtag.lexicon.lexicon import Lexicon
from wsdtag.model.prototypes import unit, word_vectors
from wsdtag.model.session import EncoderSession
from wsdtag.parallel import Workers
from wsdtag.progress import track
from wsdtag.text.tokens import Tokenizer

Support = tuple[int, Sequence[str], tuple[int, ...]]  # a synset, a sentence, the word's tokens


def support_prototypes(data: TrainingData, session: EncoderSession, width: int) -> Floats:
    """(synsets, width): a unit vector for each synset of an ambiguous word, and else zeros."""
    lexicon = data.lexicon

    def encode(support: Support) -> Floats:
        return unit(word_vectors(session.encode([support[1]]), [support[2]], width))

    sums = np.zeros((len(lexicon.synset_names), width), np.float32)
    with Workers() as workers:
        for name, supports in _supports(data, lexicon).items():
            if not supports:
                continue
            vectors = np.concatenate(
                list(track(workers.map(encode, supports), name, len(supports)))
            )
            # What all supports of one kind share says nothing about a sense.
            np.add.at(sums, [synset for synset, _, _ in supports], vectors - vectors.mean(0))
    return unit(sums)


def _supports(data: TrainingData, lexicon: Lexicon) -> dict[str, list[Support]]:
    def support(synset: int, sentence: LabelledSentence) -> Support:
        return synset, sentence.words, sentence.instances[0].tokens

    tokenizer = Tokenizer(lexicon)
    contested = {
        synset
        for synset, members in synset_members(lexicon).items()
        if any(len(entry.senses) > 1 for entry, _ in members)
    }
    definitions = [
        support(synset, gloss_sentence(tokenizer, lexicon.synset_lemmas[synset], definition))
        for synset in sorted(contested)
        if (definition := lexicon.definitions[synset])
    ]
    examples = [support(*pair) for pair in example_sentences(lexicon) if pair[0] in contested]
    # A corpus's own labels have no definition, so its sentences are their supports.
    own_labels: list[Support] = [
        (
            synset,
            case.context.sentences[query.sentence].tokens,
            tuple(token - case.context.starts[query.sentence] for token in query.tokens),
        )
        for case in cases_of(data.train, lexicon)
        for query, gold in zip(case.queries, case.gold, strict=True)
        for synset in lexicon.sense_synset[list(gold)].tolist()
        if not lexicon.definitions[synset]
    ]
    return {"definitions": definitions, "examples": examples, "the corpus's labels": own_labels}
