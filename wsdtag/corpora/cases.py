"""Labelled documents as the passages and queries that a method would get from the tagger."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from wsdtag.corpora.labelled import LabelledDocument, LabelledSentence
from wsdtag.document import passages_of, tokenized_sentence
from wsdtag.lexicon.lexicon import Lexicon
from wsdtag.methods.base import Context, Method, Query
from wsdtag.methods.choice import rank


class Case(NamedTuple):
    context: Context
    queries: list[Query]
    gold: list[tuple[int, ...]]  # each query's right senses; none if the lexicon lacks its label
    labelled: list[LabelledSentence]
    doc: str


def cases_of(documents: Iterable[LabelledDocument], lexicon: Lexicon) -> Iterator[Case]:
    for name, labelled in documents:
        done = 0
        for passage in passages_of(name, (tokenized_sentence("", s.words, 0) for s in labelled)):
            part = labelled[done : done + len(passage.sentences)]
            done += len(part)
            for sentence, source in zip(passage.sentences, part, strict=True):
                sentence.tags = source.upos
            context = Context(passage.sentences)
            case = Case(context, context.queries, [], part, name)
            for number, source in enumerate(part):
                for tokens, lemma, pos, labels in source.instances:
                    if entry := lexicon.entry(lemma, pos):
                        places = tuple(case.context.starts[number] + token for token in tokens)
                        case.queries.append(Query(number, places, entry))
                        case.gold.append(tuple(s for s in entry.senses if lexicon.key(s) in labels))
            if case.queries:
                yield case


class Answer(NamedTuple):
    right: bool
    confidence: float
    first_sense_wrong: bool
    unseen: bool  # the training corpus has none of the right senses


def answer_cases(method: Method, cases: Iterable[Case]) -> list[Answer]:
    answers = []
    for case in cases:
        rankings = rank(method, case.context, case.queries)
        for query, gold, best in zip(case.queries, case.gold, rankings.bounds, strict=False):
            answers.append(
                Answer(
                    rankings.senses[best] in gold,
                    rankings.probabilities[best],
                    query.entry.senses[0] not in gold,
                    not any(map(method.lexicon.count, gold)),
                )
            )
    return answers


def development_scores(answers: Sequence[Answer]) -> dict[str, float | None]:
    """F1 overall and on the two kinds of rare sense. All are answered, so F1 is accuracy."""
    groups = {
        "f1": answers,
        "f1_first_sense_wrong": [answer for answer in answers if answer.first_sense_wrong],
        "f1_unseen_sense": [answer for answer in answers if answer.unseen],
    }
    return {"instances": len(answers)} | {
        name: round(100 * sum(answer.right for answer in group) / len(group), 2) if group else None
        for name, group in groups.items()
    }
