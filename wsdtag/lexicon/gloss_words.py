"""The telling words of each synset's gloss, indexed for Lesk."""

import re
from collections import Counter
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wsdtag.lexicon.lexicon import Lexicon
from wsdtag.lexicon.tables import IndexedStrings, bounds_of

COMMONEST_SHARE = 0.025  # a word in more of the glosses than this tells nothing
_WORD = re.compile(r"[a-z]{2,}")


def index_glosses(lexicon: Lexicon) -> dict[str, NDArray[Any]]:
    """Run 2s has the words of synset s's lemmas and definition; 2s + 1 its examples' others."""
    stem = cache(lexicon.stem)
    runs = []
    for synset in range(len(lexicon.synset_names)):
        defined, shown = (
            set(map(stem, _WORD.findall(text.lower())))
            for text in (lexicon.gloss(synset), " ".join(lexicon.examples(synset)))
        )
        runs += [defined, shown - defined]
    spread = Counter(word for run in runs for word in run)
    most = COMMONEST_SHARE * len(lexicon.synset_names)
    words = [word for word, count in spread.items() if 1 < count <= most]
    words = sorted(words, key=lambda word: (-spread[word], word))[: 2**16]
    numbers = {word: number for number, word in enumerate(words)}
    kept = [sorted(numbers[word] for word in run if word in numbers) for run in runs]
    return IndexedStrings.pack("gloss.vocabulary", words) | {
        "gloss.words": np.array([number for run in kept for number in run], np.uint16),
        "gloss.words.bounds": bounds_of([len(run) for run in kept]),
    }
