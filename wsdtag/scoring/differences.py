"""The instances on which systems disagree, with their sentences and definitions."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from wsdtag.errors import WsdtagError
from wsdtag.formats.keys import Keys
from wsdtag.formats.raganato import read_raganato
from wsdtag.formats.source import Source
from wsdtag.lexicon.lexicon import Lexicon
from wsdtag.model.folder import ModelFolder, shipped_path
from wsdtag.scoring.f1 import credit


def differences(xml: Path, gold: Keys, systems: Sequence[Keys]) -> Iterator[list[str]]:
    """Rows of id, sentence, gold and its definition, then each system's answer, mark, definition.

    One system alone is compared with the gold keys.
    """
    lexicon = ModelFolder(shipped_path()).lexicon
    found = False
    for _, sentences in read_raganato(Source(xml)):
        for sentence in sentences:
            for target in sentence.targets or ():
                if target.id not in gold:
                    continue
                found, right = True, gold[target.id]
                answers = [system.get(target.id, []) for system in systems]
                marks = [bool(answer) and credit(answer, right) == 1 for answer in answers]
                agree = len(set(map(frozenset, answers))) == 1 if len(systems) > 1 else marks[0]
                if agree:
                    continue
                tokens = [
                    f"*{t}*" if n in target.tokens else t for n, t in enumerate(sentence.tokens)
                ]
                row = [target.id, " ".join(tokens), " ".join(right), _define(lexicon, right)]
                for answer, mark in zip(answers, marks, strict=True):
                    row += [" ".join(answer), "yes" if mark else "no", _define(lexicon, answer)]
                yield row
    if not found:
        raise WsdtagError(f"{xml} has none of the gold ids. Give --diff the XML of these keys.")


def _define(lexicon: Lexicon, keys: Sequence[str]) -> str:
    senses = (lexicon.find_key(key) for key in keys)
    return " | ".join(lexicon.sense(sense).definition for sense in senses if sense is not None)
