"""WordNet's example sentences as labelled text."""

from collections.abc import Iterator

from wsdtag.corpora.labelled import Instance, LabelledSentence
from wsdtag.lexicon.lexicon import Entry, Lexicon
from wsdtag.text.locate import locate
from wsdtag.text.tokens import Tokenizer


def synset_members(lexicon: Lexicon) -> dict[int, list[tuple[Entry, int]]]:
    """Each synset's entries, each with its sense in that synset."""
    members: dict[int, list[tuple[Entry, int]]] = {}
    synsets = lexicon.sense_synset.tolist()
    for entry in lexicon.all_entries():
        for sense in entry.senses:
            members.setdefault(synsets[sense], []).append((entry, sense))
    return members


def example_sentences(lexicon: Lexicon) -> Iterator[tuple[int, LabelledSentence]]:
    """The examples in which a lemma of the synset is found exactly once, with that synset."""
    tokenizer = Tokenizer(lexicon)
    for synset, members in sorted(synset_members(lexicon).items()):
        for example in lexicon.examples(synset):
            words = tokenizer.words(example)
            found = [
                Instance(places[0], entry.lemma, entry.pos, (lexicon.key(sense),))
                for entry, sense in members
                if len(places := locate(lexicon, words, entry.lemma, entry.pos)) == 1
            ]
            if found:
                longest = max(found, key=lambda instance: len(instance.tokens))
                yield synset, LabelledSentence(words, [longest])
