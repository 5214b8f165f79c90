"""The official scorer's arithmetic, and checks that two files belong together."""

from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Decimal
from itertools import chain
from typing import NamedTuple

from wsdtag.errors import WsdtagError
from wsdtag.formats.keys import Keys, read_keys
from wsdtag.formats.source import Source
from wsdtag.formats.tsv import is_header, read_tsv_answers
from wsdtag.lexicon.keys import key_word


class Score(NamedTuple):
    """The first three are percentages."""

    precision: float
    recall: float
    f1: float
    answered: int
    instances: int


def read_answers(source: Source) -> Keys:
    """A key file, or wsdtag's TSV."""
    lines = source.lines()
    first = next((line for line in lines if line[1].strip()), None)
    if first is None:
        return {}
    return (read_tsv_answers if is_header(first[1]) else read_keys)(source, chain([first], lines))


def credit(answers: list[str], gold: list[str]) -> float:
    return sum(answer in gold for answer in answers) / len(answers)


def score(gold: Keys, answers: Keys, ids: Iterable[str] | None = None) -> Score:
    """Over all gold instances, or over `ids`."""
    chosen = list(gold if ids is None else ids)
    earned = [credit(answers[name], gold[name]) for name in chosen if name in answers]
    precision = 100 * sum(earned) / len(earned) if earned else 0.0
    recall = 100 * sum(earned) / len(chosen) if chosen else 0.0
    f1 = 2 * precision * recall / (precision + recall) if sum(earned) else 0.0
    return Score(precision, recall, f1, len(earned), len(chosen))


def one_decimal(percent: float) -> str:
    """Rounded half up, as the official scorer does and Python's own formatting does not."""
    return str(Decimal(f"{percent:.9f}").quantize(Decimal("0.1"), ROUND_HALF_UP))


def check_pairing(gold: Keys, gold_name: str, answers: Keys, name: str) -> list[str]:
    """Fail if the files don't belong together. Returns warnings about the ids that one lacks."""
    if not gold:
        raise WsdtagError(f"{gold_name} has no keys. Give the gold key file first.")
    if not answers:
        raise WsdtagError(f"{name} has no answers. Check that the command that made it succeeded.")
    shared = [instance for instance in gold if instance in answers]
    if not shared:
        raise WsdtagError(
            f"no id in {name} (such as {next(iter(answers))}) is in {gold_name} (such as "
            f"{next(iter(gold))}). Annotate the Raganato XML file that these gold keys belong to."
        )
    strangers = [
        i
        for i in shared
        if _lemmas(answers[i]) and _lemmas(gold[i]).isdisjoint(_lemmas(answers[i]))
    ]
    if len(strangers) > len(shared) / 2:
        example = strangers[0]
        raise WsdtagError(
            f"most answers in {name} are for other lemmas than those in {gold_name} ({example}: "
            f"{answers[example][0]} against {gold[example][0]}). It is probably the wrong gold "
            "file, since datasets share ids. Use the one that came with the annotated XML."
        )
    unanswered = [instance for instance in gold if instance not in answers]
    unknown = [instance for instance in answers if instance not in gold]
    warnings = []
    if unanswered:
        warnings.append(
            f"{name}: {len(unanswered)} gold ids are unanswered, such as {unanswered[0]}"
        )
    if unknown:
        warnings.append(f"{name}: {len(unknown)} unknown ids are ignored, such as {unknown[0]}")
    return warnings


def _lemmas(labels: list[str]) -> set[str]:
    """A user's own labels name no lemma."""
    return {word[0] for word in map(key_word, labels) if word}
