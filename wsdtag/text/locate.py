"""Finding a known lemma in a sentence, as example sentences need."""

from collections.abc import Sequence

from wsdtag.lexicon.lexicon import Lexicon
from wsdtag.lexicon.spelling import fold


def locate(
    lexicon: Lexicon, words: Sequence[str], lemma: str, pos: str, max_gap: int = 4
) -> list[tuple[int, ...]]:
    """The tokens of each occurrence of a lemma, in any inflection. A verb may have a gap."""
    parts = fold(lemma).split()
    # One item per part of a word, so that hyphens and spaces match each other.
    items = [(token, part) for token, word in enumerate(words) for part in fold(word).split()]

    def is_form(place: int, part: str) -> bool:
        form = items[place][1]
        return form == part or (part, pos) in lexicon.bases(form)

    found = []
    for first in range(len(items)):
        if not parts or not is_form(first, parts[0]):
            continue
        for gap in range(max_gap + 1 if pos == "VERB" else 1):
            rest = range(first + 1 + gap, first + gap + len(parts))
            if rest.stop <= len(items) and all(map(is_form, rest, parts[1:])):
                found.append(tuple(dict.fromkeys(items[place][0] for place in (first, *rest))))
                break
    return found
