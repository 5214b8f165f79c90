"""The places where a sentence's words spell one of the lexicon's multiwords."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wsdtag.lexicon.lexicon import Entry, Lexicon
from wsdtag.text.forms import Form

MAX_OBJECT_LENGTH = 6  # tokens between a verb and its particle
_CLAUSE_BREAKS = ("VERB", "COPULA", "AUX", "SCONJ")


class Match(NamedTuple):
    tokens: tuple[int, ...]
    entry: Entry


def adjacent_matches(
    lexicon: Lexicon, words: Sequence[str], forms: Sequence[Form], start: int, end: int
) -> Iterator[Match]:
    """Multiwords in the sentence start:end, in any inflection, with spaces or hyphens."""
    places = [place for place in range(start, end) if forms[place].folded or words[place] != "-"]
    for number, first in enumerate(places[:-1]):
        for phrases in forms[first].phrases:
            for second in forms[places[number + 1]].bases:
                for parts in phrases.get(second, ()):
                    chosen = places[number : number + len(parts)]
                    for entry in _entries(lexicon, parts, [forms[place] for place in chosen]):
                        yield Match(tuple(range(first, chosen[-1] + 1)), entry)


def split_verb(
    lexicon: Lexicon, forms: Sequence[Form], tags: Sequence[str], start: int, particle: int
) -> list[Match]:
    """The phrasal verbs that a particle makes with the verb before its object."""
    for verb in range(particle - 1, max(start, particle - MAX_OBJECT_LENGTH - 1) - 1, -1):
        if tags[verb] == "VERB" and verb < particle - 1:
            entries = [
                lexicon.entry(f"{reading.entry.lemma}_{forms[particle].folded}", "VERB")
                for reading in forms[verb].readings.get("VERB", ())
            ]
            if any(entries) or tags[verb - 1] not in ("DET", "ADJ", "PRON"):  # else a participle
                return [Match((verb, particle), entry) for entry in entries if entry]
        elif tags[verb] in _CLAUSE_BREAKS or forms[verb].folded in (",", ";", ":"):
            break
    return []


def _entries(lexicon: Lexicon, parts: list[str], forms: list[Form]) -> list[Entry]:
    if len(forms) < len(parts) or any(p not in f.bases for p, f in zip(parts, forms, strict=True)):
        return []
    inflections = [form.bases[part] for part, form in zip(parts, forms, strict=True)]
    phrase = " ".join(parts)
    entries = lexicon.entries(phrase) or [reading.entry for reading in lexicon.readings(phrase)]
    return [entry for entry in entries if _may_inflect(entry.pos, inflections)]


def _may_inflect(pos: str, inflections: list[str]) -> bool:
    """A verb inflects its first part and may have a plural object; a noun has one plural part."""
    first, *rest = inflections
    if pos == "VERB":
        particle_is_bare = all(not part or "NOUN" in part for part in rest)
        return ((not first or pos in first) and particle_is_bare) or (not first and pos in rest[-1])
    changed = [part for part in inflections if part]
    return not changed or (len(changed) == 1 and pos in changed[0])
