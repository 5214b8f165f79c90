"""Learning the decisions of raw-text analysis: usage counts from the corpus, then their weights."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from wsdtag.corpora.cases import Case
from wsdtag.corpora.labelled import LabelledDocument, LabelledSentence
from wsdtag.lexicon.candidates import Floats
from wsdtag.lexicon.lexicon import Entry, Lexicon, Reading
from wsdtag.methods.prototype import PrototypeMethod
from wsdtag.text.evidence import Evidence, name_key, usage_key
from wsdtag.text.forms import Forms
from wsdtag.text.multiwords import Match, adjacent_matches
from wsdtag.text.tags import OPENS_MULTIWORD, UNLISTED_NAME

USES_OF_A_NAME = 4  # with no limit, the hero of one story would decide for all names
FEWEST_EXAMPLES = 20  # of each outcome, for a decision to be fitted
LISTED_NAME_WEIGHT = 2.0  # SemCor gives many names a stand-in, though WordNet has them


class Example(NamedTuple):
    features: Floats
    outcome: bool
    weight: float = 1.0


def fit_analysis(
    method: PrototypeMethod,
    train: Sequence[LabelledDocument],
    treebank: Sequence[LabelledDocument],
    held_back: Sequence[Case],
) -> dict[str, Any] | None:
    """What an `Analyser` needs, or None if the corpus lacks SemCor's markup.

    The weights are fitted on documents that the encoder and the counts have not seen.
    """
    forms = Forms(method.lexicon)
    usage = _count_usage((s for document in train for s in document.sentences), forms)
    examples: dict[str, list[Example]] = defaultdict(list)
    names: Counter[Entry] = Counter()
    for case in held_back:
        outputs = case.context.outputs(method.session)
        words = [sentence.words for sentence in case.labelled]
        evidence = Evidence(words, outputs, forms, partial(method.fits, outputs), usage)
        for sentence, (start, _) in zip(case.labelled, evidence.bounds, strict=True):
            for decision, example in _examples(sentence, start, evidence, forms, names):
                examples[decision].append(example)
    weights = {}
    for decision in ("multiword", "lemma", "name"):
        outcomes = Counter(example.outcome for example in examples[decision])
        if min(outcomes[True], outcomes[False]) < FEWEST_EXAMPLES:
            return None
        model = LogisticRegression(C=0.5, fit_intercept=False, max_iter=2000)
        model.fit(*map(np.array, zip(*examples[decision], strict=True)))
        weights[decision] = model.coef_[0].astype(float).round(4).tolist()
    return {
        "weights": weights,
        "abbreviations": learn_abbreviations([*train, *treebank], method.lexicon),
        "usage": dict(sorted(usage.items())),
    }


def learn_abbreviations(documents: Iterable[LabelledDocument], lexicon: Lexicon) -> list[str]:
    """The words that keep their full stop more often than not, and those that WordNet lists so."""
    counts = Counter(w.lower() for d in documents for s in d.sentences for w in s.words[:-1])
    listed = {entry.lemma for entry in lexicon.all_entries() if entry.lemma.endswith(".")}
    return sorted(
        word[:-1]
        for word in counts.keys() | listed
        if word.endswith(".")
        and word[:-1].isalpha()
        and counts[word] + 2 * (word in listed) > max(counts[word[:-1]], 1)
    )


def _count_usage(sentences: Iterable[LabelledSentence], forms: Forms) -> dict[str, list[int]]:
    usage: dict[str, list[int]] = defaultdict(lambda: [0, 0])
    for sentence in sentences:
        for match, taken in _multiword_outcomes(sentence, forms):
            usage[usage_key(match.entry)][not taken] += 1
        for token, right, _ in _lemma_outcomes(sentence, forms):
            usage[usage_key(right.entry, forms.of(sentence.words[token]).folded)][0] += 1
        for match, taken in _name_outcomes(sentence, forms):
            usage[name_key(forms.of(sentence.words[match.tokens[0]]).folded)][not taken] += 1
    return dict(usage)


def _examples(
    sentence: LabelledSentence,
    start: int,
    evidence: Evidence,
    forms: Forms,
    names: Counter[Entry],
) -> Iterator[tuple[str, Example]]:
    def shifted(match: Match) -> list[Match]:
        return [Match(tuple(start + token for token in match.tokens), match.entry)]

    for match, taken in _multiword_outcomes(sentence, forms):
        # Wrongly joining words loses the sense of each; wrongly parting them loses one.
        at_stake = sum(instance.tokens[0] in match.tokens for instance in sentence.instances)
        weight = 1 if taken else max(at_stake, 1)
        yield "multiword", Example(evidence.multiword_features(shifted(match))[0], taken, weight)
    for token, right, wrong in _lemma_outcomes(sentence, forms):
        plausible = evidence.readings(start + token)
        rivals = [reading for reading in wrong if reading in plausible and right in plausible]
        rows = evidence.lemma_features([(start + token, reading) for reading in (right, *rivals)])
        for row in rows[1:]:
            yield "lemma", Example(rows[0] - row, True)
            yield "lemma", Example(row - rows[0], False)
    for match, taken in _name_outcomes(sentence, forms):
        if (
            evidence.tags[start + match.tokens[0]] == "PROPN"
            and names[match.entry] < USES_OF_A_NAME
        ):
            names[match.entry] += 1
            features = evidence.name_features(shifted(match))[0]
            yield "name", Example(features, taken, LISTED_NAME_WEIGHT if taken else 1)


def _multiword_outcomes(sentence: LabelledSentence, forms: Forms) -> Iterator[tuple[Match, bool]]:
    """Each possible multiword that the annotators either took or plainly passed over."""
    words = sentence.words
    taken = {i.tokens for i in sentence.instances if len(i.tokens) > 1}
    gold = {(i.tokens, i.lemma, i.pos) for i in sentence.instances}
    for match in adjacent_matches(forms.lexicon, words, list(map(forms.of, words)), 0, len(words)):
        if (match.tokens, match.entry.lemma, match.entry.pos) in gold:
            yield match, True
        elif (match.tokens[0], OPENS_MULTIWORD) in sentence.cues and not any(
            set(match.tokens) < set(longer) for longer in taken
        ):
            yield match, False


def _lemma_outcomes(
    sentence: LabelledSentence, forms: Forms
) -> Iterator[tuple[int, Reading, list[Reading]]]:
    for (token, *rest), lemma, pos, _ in sentence.instances:
        readings = [r for own in forms.of(sentence.words[token]).readings.values() for r in own]
        wrong = [reading for reading in readings if reading.entry[:2] != (lemma, pos)]
        if not rest and 0 < len(wrong) < len(readings):
            yield token, next(r for r in readings if r not in wrong), wrong


def _name_outcomes(sentence: LabelledSentence, forms: Forms) -> Iterator[tuple[Match, bool]]:
    in_multiwords = {t for i in sentence.instances if len(i.tokens) > 1 for t in i.tokens}
    nouns = {i.tokens[0] for i in sentence.instances if i.pos == "NOUN"} - in_multiwords
    for token, word in enumerate(sentence.words):
        unlisted = sentence.cues.get((token, UNLISTED_NAME), False)
        readings = forms.of(word).readings.get("NOUN")
        if readings and word[0].isupper() and (unlisted or token in nouns):
            entry = readings[0].entry
            # SemCor gives "Geneva" a stand-in too, but only a person's name is often a namesake's.
            is_thing = (
                sentence.tags.get(token) != ("PROPN",)
                and not any(sentence.cues.get((token + step, UNLISTED_NAME)) for step in (-1, 1))
                and any(map(forms.lexicon.is_capitalised, entry.senses))
            )
            yield Match((token,), entry), is_thing or not unlisted
