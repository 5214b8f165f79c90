"""Plain text for a teacher to label, with the most useful stretches first."""

import heapq
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from wsdtag.formats.source import Source
from wsdtag.lexicon.lexicon import Entry, Lexicon
from wsdtag.text.forms import Forms
from wsdtag.text.sentences import split_sentences
from wsdtag.text.tokens import Tokenizer

STRETCH_TOKENS = 90
SHORTEST_STRETCH = 5

Stretch = list[list[str]]  # consecutive sentences


def read_stretches(paths: Sequence[Path], tokenizer: Tokenizer) -> Iterator[Stretch]:
    """Each paragraph, cut into stretches of about a window. Repeats are left out."""
    seen: set[str] = set()
    for path in paths:
        stretch: Stretch = []
        for sentence in split_sentences(Source(path).chunks(), tokenizer, str(path), ""):
            size = sum(map(len, stretch)) + len(sentence.tokens)
            if stretch and (sentence.opens_paragraph or size > STRETCH_TOKENS):
                yield stretch
                stretch = []
            if sentence.text not in seen:
                seen.add(sentence.text)
                stretch.append(sentence.tokens)
        if stretch:
            yield stretch


def most_useful(stretches: Sequence[Stretch], lexicon: Lexicon) -> Iterator[Stretch]:
    """Greedily, the stretch with most to teach for its length.

    A word is worth more the commoner and more ambiguous it is,
    and less the more often the corpus and the stretches before have shown it.
    """
    forms = Forms(lexicon)

    @cache
    def likeliest(token: str) -> Entry | None:
        ambiguous = [entry for entry in forms.of(token).entries if len(entry.senses) > 1]
        return max(ambiguous, key=lambda e: sum(map(lexicon.count, e.senses)), default=None)

    numbers: dict[Entry, int] = {}
    contents = [
        [numbers.setdefault(e, len(numbers)) for s in stretch for t in s if (e := likeliest(t))]
        for stretch in stretches
    ]
    frequency = Counter(word for content in contents for word in content)
    worth = [math.sqrt(frequency[n] * min(len(e.senses), 10)) for e, n in numbers.items()]
    shown = [5 + sum(map(lexicon.count, entry.senses)) for entry in numbers]
    sizes = [sum(map(len, stretch)) for stretch in stretches]

    def loss(number: int) -> float:
        return -sum(worth[word] / shown[word] for word in set(contents[number])) / (
            sizes[number] + 5
        )

    heap = [(loss(number), number) for number, size in enumerate(sizes) if size >= SHORTEST_STRETCH]
    heapq.heapify(heap)
    while heap:
        _, number = heapq.heappop(heap)
        current = loss(number)
        if heap and current > 0.97 * heap[0][0]:  # it has fallen behind since it was last valued
            heapq.heappush(heap, (current, number))
            continue
        for word in contents[number]:
            shown[word] += 1
        yield stretches[number]
