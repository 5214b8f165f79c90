"""The corpus sentences that a model keeps for each sense, in `CorpusSupports`' format."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wsdtag.corpora.cases import Case
from wsdtag.lexicon.tables import Strings

KEPT_PER_SENSE = 2
IDEAL_LENGTH = 14  # tokens


def pack_supports(cases: Iterable[Case]) -> dict[str, NDArray[Any]]:
    found: dict[int, list[tuple[int, str, str, int, int]]] = {}
    for case in cases:
        for query, gold in zip(case.queries, case.gold, strict=True):
            tokens = case.context.sentences[query.sentence].tokens
            first, last = (
                query.tokens[end] - case.context.starts[query.sentence] for end in (0, -1)
            )
            for sense in gold if len(query.entry.senses) > 1 else ():
                misfit = abs(len(tokens) - IDEAL_LENGTH)
                found.setdefault(sense, []).append(
                    (misfit, "\t".join(tokens), case.doc, first, last)
                )
    sentences: dict[tuple[str, str], int] = {}
    rows = [
        (sense, sentences.setdefault((text, doc), len(sentences)), first, last)
        for sense in sorted(found)
        for _, text, doc, first, last in sorted(found[sense])[:KEPT_PER_SENSE]
    ]
    return (
        Strings.pack("sentence", [text for text, _ in sentences])
        | Strings.pack("document", [doc for _, doc in sentences])
        | {"rows": np.ascontiguousarray(np.array(rows, np.int32).reshape(-1, 4).T)}
    )
