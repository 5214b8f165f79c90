"""A word's labelled examples as models see them, for `wsdtag plot`."""

import random
import textwrap
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from wsdtag.corpora.labelled import LabelledDocument
from wsdtag.errors import WsdtagError
from wsdtag.lexicon.spelling import fold
from wsdtag.methods.prototype import PrototypeMethod
from wsdtag.scoring.plots import plot_senses
from wsdtag.tagger import Tagger

FEWEST_EXAMPLES = 5
MOST_EXAMPLES = 1500


def draw_word(
    word: str,
    pos: str | None,
    documents: Sequence[LabelledDocument],
    models: Sequence[str | None],
    path: Path,
) -> None:
    """With no `pos`, the one that has most examples."""
    uses = [
        (sentence.words, instance)
        for document in documents
        for sentence in document.sentences
        for instance in sentence.instances
        if fold(instance.lemma) == fold(word)
    ]
    if pos is None and uses:
        pos = Counter(instance.pos for _, instance in uses).most_common(1)[0][0]
    uses = [use for use in uses if use[1].pos == pos]
    if len(uses) < FEWEST_EXAMPLES:
        raise WsdtagError(
            f"the corpus has {len(uses)} labelled examples of '{word}', and a plot needs "
            f"{FEWEST_EXAMPLES}. Give the lemma, and check --pos and --corpus."
        )
    uses = random.Random(0).sample(uses, min(len(uses), MOST_EXAMPLES))
    vectors = {}
    for model in models:
        method = Tagger(model).method
        if not isinstance(method, PrototypeMethod):
            raise WsdtagError(f"{model} has no encoder, so it has no vectors to draw.")
        rows = [
            method.table.vectors(method.session.encode([words]), [i.tokens]) for words, i in uses
        ]
        vectors[Path(model).name if model else "shipped model"] = np.concatenate(rows)

    def legend(label: str) -> str:
        sense = method.lexicon.find_key(label)
        definition = "" if sense is None else method.lexicon.sense(sense).definition
        return textwrap.shorten(f"{label} {definition}", 85, placeholder="...")

    plot_senses(f"{word} ({pos})", vectors, [legend(i.labels[0]) for _, i in uses], path)
