"""WordNet's definitions as labelled text: a word takes the sense that is linked to the synset."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wsdtag.lexicon.lexicon import Lexicon
from wsdtag.text.forms import Forms
from wsdtag.text.multiwords import adjacent_matches
from wsdtag.text.tokens import Tokenizer

ANCESTORS = 4
SHORTEST_WORD = 3  # "a", "in" and "or" are nouns too
BUSIEST_LINK = 40  # the neighbours of a synset with more links have little in common

Tokens = tuple[int, ...]


class Definition(NamedTuple):
    words: list[str]  # "lemmas: definition"
    lemmas: Tokens
    mentions: list[tuple[int, Tokens]]  # other words, each with its synset


class Definitions:
    """In "sloop: a sailing vessel with one mast", the hypernym shows what the vessel is."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._tokenizer, self._forms = Tokenizer(lexicon), Forms(lexicon)
        self._synsets = lexicon.sense_synset.tolist()
        self._parents = lexicon.arrays["synset.parent"].tolist()
        self._links: dict[int, set[int]] = defaultdict(set)  # in either direction
        for synset in range(len(self._parents)):
            for other in lexicon.related(synset):
                self._links[synset].add(other)
                self._links[other].add(synset)

    def of(self, synset: int) -> Definition:
        head = self._tokenizer.words(self._lexicon.synset_lemmas[synset])
        words = [*head, ":", *self._tokenizer.words(self._lexicon.definitions[synset])]
        near, far = self._neighbours(synset)
        mentions = []
        for tokens, senses in self._candidates(words, len(head) + 1):
            synsets = {self._synsets[sense] for sense in senses}
            if len(linked := synsets & near or synsets & far) == 1:
                mentions.append((linked.pop(), tokens))
        lemmas = tuple(place for place, word in enumerate(head) if word != ",")
        return Definition(words, lemmas, mentions)

    def _neighbours(self, synset: int) -> tuple[set[int], set[int]]:
        """The synset with its links and ancestors, and what is two links away."""
        links = self._links[synset]
        lineage = [synset]
        while len(lineage) <= ANCESTORS and self._parents[lineage[-1]] >= 0:
            lineage.append(self._parents[lineage[-1]])
        further = (self._links[link] for link in links)
        return links.union(lineage), set().union(*(f for f in further if len(f) <= BUSIEST_LINK))

    def _candidates(self, words: list[str], start: int) -> Iterator[tuple[Tokens, Sequence[int]]]:
        """Each multiword or word from `start` on, with the senses that it may have."""
        forms = list(map(self._forms.of, words))
        taken: set[int] = set()
        for tokens, entry in adjacent_matches(self._lexicon, words, forms, start, len(words)):
            if taken.isdisjoint(tokens):
                taken.update(tokens)
                yield tokens, entry.senses
        for token in range(start, len(words)):
            if token not in taken and len(words[token]) >= SHORTEST_WORD:
                yield (token,), [sense for entry in forms[token].entries for sense in entry.senses]
