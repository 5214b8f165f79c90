"""Lesk: the sense whose definition overlaps most with the word's sentence."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from wsdtag.lexicon.candidates import Candidates, Floats, Indexes, expand
from wsdtag.lexicon.lexicon import CACHED_WORDS, Lexicon
from wsdtag.lexicon.tables import IndexedStrings
from wsdtag.methods.base import Context, Query
from wsdtag.methods.baselines import frequency_scores

RELATED_WEIGHT = 0.5  # of a word that only a related synset has
TIE_BREAK = 1e-3
_WORD_BITS = 16


class Lesk:
    """Overlap is counted in whole words, and ties go to the more frequent sense.

    The usual form sets the sentence's words, each weighted by its rarity among glosses, against a
    sense's definition, examples and related synsets. The original seeks the pair of senses, its
    own and another word's, whose definitions share most words.
    """

    def __init__(self, lexicon: Lexicon, *, original: bool = False) -> None:
        self.lexicon = lexicon
        self._original = original
        self._vocabulary = IndexedStrings(lexicon.arrays, "gloss.vocabulary")
        self._words = lexicon.arrays["gloss.words"]
        self._bounds = lexicon.arrays["gloss.words.bounds"]
        rarity = np.log(len(lexicon.synset_names) / np.bincount(self._words))
        self._rarity = rarity / rarity.mean()
        self._number = lru_cache(CACHED_WORDS)(self._find)

    def scores(self, context: Context, queries: Sequence[Query], candidates: Candidates) -> Floats:
        owners, _, weights = self._overlaps(context, queries, candidates)
        totals = np.bincount(owners, weights, len(candidates.senses)).round()
        ties = TIE_BREAK * frequency_scores(self.lexicon, candidates)
        return np.asarray(totals + ties, np.float32)

    def evidence(self, context: Context, query: Query) -> list[list[str]]:
        queries = [query, *(other for other in context.queries if other != query)]
        candidates = Candidates([one.entry.senses for one in queries])
        owners, words, _ = self._overlaps(context, queries, candidates)
        shared = (words[owners == place].tolist() for place in range(len(query.entry.senses)))
        return [
            [f"shares: {', '.join(self._vocabulary[word] for word in found)}"] if found else []
            for found in shared
        ]

    def _find(self, token: str) -> int:
        number = self._vocabulary.find(self.lexicon.stem(token))
        return -1 if number is None else number

    def _overlaps(
        self, context: Context, queries: Sequence[Query], candidates: Candidates
    ) -> tuple[Indexes, Indexes, np.ndarray]:
        """Each distinct word that a candidate shares: the candidate, the word, and its weight."""
        synsets = self.lexicon.sense_synset[candidates.senses]
        sentences = np.array([query.sentence for query in queries])[candidates.owners]
        if self._original:
            return self._best_pairs(synsets, sentences, candidates)
        numbers = np.array(list(map(self._number, context.words)))
        present = np.zeros((len(context.sentences), len(self._vocabulary) + 1), np.uint8)
        present[np.arange(len(present)).repeat(np.diff(context.starts)), numbers] = 1
        itself = numbers[[query.tokens[0] for query in queries]][candidates.owners]
        contested = np.flatnonzero(candidates.sizes[candidates.owners] > 1)
        links, linked = expand(self.lexicon.arrays["synset.related.bounds"], synsets[contested])
        related = self.lexicon.arrays["synset.related"][links]
        runs = np.concatenate([2 * synsets[contested], 2 * synsets[contested] + 1, 2 * related])
        sources, words = self._gloss_words(runs)
        owners = np.concatenate([contested, contested, contested[linked]])[sources]
        shared = np.flatnonzero(present[sentences[owners], words] & (words != itself[owners]))
        _, first = np.unique(owners[shared] << _WORD_BITS | words[shared], return_index=True)
        shared = shared[first]
        weights = np.where(sources[shared] < 2 * len(contested), 1, RELATED_WEIGHT)
        return owners[shared], words[shared], weights * self._rarity[words[shared]]

    def _best_pairs(
        self, synsets: Indexes, sentences: Indexes, candidates: Candidates
    ) -> tuple[Indexes, Indexes, np.ndarray]:
        """What each candidate shares with the sense of another word that it overlaps most."""
        owners, words = self._gloss_words(2 * synsets)
        keys = sentences[owners] << _WORD_BITS | words
        order = np.argsort(keys, kind="stable")
        owners, words = owners[order], words[order]
        _, starts, runs = np.unique(keys[order], return_index=True, return_inverse=True)
        theirs, mine = expand(np.append(starts, len(order)), runs)
        apart = candidates.owners[owners[mine]] != candidates.owners[owners[theirs]]
        mine, theirs = mine[apart], theirs[apart]
        pairs, members = np.unique(owners[mine] << 32 | owners[theirs], return_inverse=True)
        ranked = np.lexsort((-np.bincount(members), pairs >> 32))
        best = ranked[np.unique(pairs[ranked] >> 32, return_index=True)[1]]
        shared = mine[np.isin(members, best)]
        return owners[shared], words[shared], np.ones(len(shared))

    def _gloss_words(self, runs: Indexes) -> tuple[Indexes, Indexes]:
        places, sources = expand(self._bounds, runs)
        return sources, self._words[places].astype(np.intp)
