"""The features of the classical methods, each packed into one number.

From the top, a feature's bits hold its word, its kind and up to two strings of a vocabulary.
"""

from collections import Counter
from collections.abc import Callable, Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from wsdtag.lexicon.candidates import Indexes
from wsdtag.lexicon.lexicon import Lexicon
from wsdtag.lexicon.tables import Strings
from wsdtag.methods.base import Context, Query
from wsdtag.text.tags import coarse

WINDOW = 10  # tokens on each side
TOPIC_WORDS = 20
REACH = 5  # tokens, from a word to its verb or its object
STRING_BITS = 20
WORD_SHIFT = 2 * STRING_BITS + 4
_EDGE = 2  # the farthest place that counts as adjacent

# Each kind's group and how it is printed.
KINDS = (
    ("words", "spelt '{}'"),
    ("words", "'{}' just before"),
    ("words", "'{}' just after"),
    ("words", "'{}' two before"),
    ("words", "'{}' two after"),
    ("words", "after '{} {}'"),
    ("words", "before '{} {}'"),
    ("words", "between '{}' and '{}'"),
    ("tags", "{} just before"),
    ("tags", "{} just after"),
    ("tags", "between {} and {}"),
    ("syntax", "with the verb '{}'"),
    ("syntax", "with the object '{}'"),
    ("window", "'{}' within the window"),
    ("topic", "'{}' in the topic"),
)
_CONTENT = ("NOUN", "VERB", "ADJ", "ADV")

Features = NDArray[np.int64]


def extract(
    context: Context,
    queries: Sequence[Query],
    lexicon: Lexicon,
    number: Callable[[str], int],
    groups: Collection[str],
) -> tuple[Features, Indexes]:
    """Every query's features end to end, and the query that each belongs to.

    `number` gives a string's place in the vocabulary, from 1, or 0 for a string it lacks.
    """
    sentences, size = context.sentences, len(context.words)
    tags = np.array([coarse(tag) for s in sentences for tag in s.tags or ["X"] * len(s.tokens)])
    stems = list(map(lexicon.stem, context.words))
    content = np.isin(tags, _CONTENT) & [stem not in ("be", "have", "do") for stem in stems]
    stem_numbers = np.array([*map(number, stems), 0]) * np.append(content, False)
    first = np.array([query.tokens[0] for query in queries])[:, None]
    last = np.array([query.tokens[-1] for query in queries])[:, None]
    starts = np.array(context.starts)
    own = np.array([query.sentence for query in queries])[:, None]

    def within(places: Indexes, low: Indexes | int, high: Indexes | int) -> Indexes:
        """Places outside the bounds point at an extra last item."""
        return np.where((low <= places) & (places < high), places, size)

    def in_sentence(places: Indexes) -> Indexes:
        return within(places, starts[own], starts[own + 1])

    def nearest(places: Indexes, tag: str, wanted: NDArray[np.bool_]) -> Indexes:
        found = np.where(np.append(tags == tag, False)[places], stem_numbers[places], 0)
        closest: Indexes = np.take_along_axis(found, (found > 0).argmax(1)[:, None], 1)
        return closest * wanted

    def pair(left: Indexes, right: Indexes) -> Indexes:
        return (left << STRING_BITS | right) * ((left > 0) & (right > 0))

    adjacent = [in_sentence(at) for step in (1, _EDGE) for at in (first - step, last + step)]
    word_numbers = np.array([*(number(word.lower()) for word in context.words), number("<edge>")])
    tag_numbers = np.array([*map(number, tags.tolist()), number("<edge>")])
    before, after, far_before, far_after = (word_numbers[places] for places in adjacent)
    tag_before, tag_after = (tag_numbers[places] for places in adjacent[:2])
    is_verb = np.array([query.entry.pos == "VERB" for query in queries])[:, None]
    reach, window = np.arange(1, REACH + 1), np.arange(1, WINDOW + 1)
    common = Counter(stem for stem, kept in zip(stems, content, strict=True) if kept)
    topic = np.array([[number(stem) for stem, _ in common.most_common(TOPIC_WORDS)]], np.int64)
    columns = (
        word_numbers[first], before, after, far_before, far_after,
        pair(far_before, before), pair(after, far_after), pair(before, after),
        tag_before, tag_after, pair(tag_before, tag_after),
        nearest(in_sentence(first - reach), "VERB", ~is_verb),
        nearest(in_sentence(first + reach), "NOUN", is_verb),
        stem_numbers[within(np.hstack([first - window, last + window]), 0, size)],
        topic * (topic != stem_numbers[first]),
    )  # fmt: skip
    grid = np.hstack(
        [
            (kind << 2 * STRING_BITS | strings) * (strings > 0)
            for kind, strings in enumerate(columns)
            if KINDS[kind][0] in groups
        ]
    )
    owners, places = grid.nonzero()
    words = np.array([lexicon.word_number(query.entry) for query in queries], np.int64)
    return words[owners] << WORD_SHIFT | grid[owners, places], owners


def describe(feature: int, vocabulary: Strings) -> str:
    mask = (1 << STRING_BITS) - 1
    numbers = (feature >> STRING_BITS & mask, feature & mask)
    _, pattern = KINDS[feature >> 2 * STRING_BITS & 15]
    return pattern.format(*(vocabulary[number - 1] for number in numbers if number))
