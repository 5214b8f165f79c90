"""Groups of gold instances: by dataset, part of speech, or frequency in the training data."""

from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path

from wsdtag.formats.keys import Keys, read_keys
from wsdtag.formats.source import Source
from wsdtag.lexicon.keys import KEY_TYPES, key_word

BANDS = {"0": 0, "1-10": 10, "11-50": 50, "51-200": 200, "over 200": float("inf")}


def group_instances(gold: Keys, by: str, train_keys: Path | None) -> dict[str, list[str]]:
    """The ids in each group, with the groups in the order to show them."""
    order: Iterable[str] = ()
    group_of: Callable[[str], str]
    if by == "dataset":
        group_of = _dataset
    elif by == "pos":
        order, group_of = KEY_TYPES.values(), lambda name: _word(gold[name][0])[1]
    else:
        order, counts = BANDS, _training_counts(train_keys)
        unit: Callable[[str], object] = _word if by == "word-frequency" else str
        totals: Counter[object] = Counter()
        for label, count in counts.items():
            totals[unit(label)] += count

        def group_of(name: str) -> str:
            frequency = max(totals[unit(label)] for label in gold[name])
            return next(band for band, most in BANDS.items() if frequency <= most)

    groups: dict[str, list[str]] = {name: [] for name in order}
    for name in gold:
        groups.setdefault(group_of(name), []).append(name)
    return {name: ids for name, ids in groups.items() if ids}


def _dataset(instance: str) -> str:
    """ALL's ids are dataset.document.sentence.token."""
    return ".".join(instance.split(".")[:-3]) or "unnamed"


def _word(label: str) -> tuple[str, str]:
    """A user's own labels name no word, so they all count as one."""
    return key_word(label) or ("", "other")


def _training_counts(train_keys: Path | None) -> Counter[str]:
    if train_keys:
        return Counter(
            label for labels in read_keys(Source(train_keys)).values() for label in labels
        )
    from wsdtag.model.folder import ModelFolder, shipped_path

    lexicon = ModelFolder(shipped_path()).lexicon
    counts = lexicon.corpus_counts().tolist()
    return Counter({lexicon.key(sense): count for sense, count in enumerate(counts) if count})
