"""A word's senses and what stands behind them, for `senses` and `explain`."""

from collections.abc import Iterator
from typing import NamedTuple

from wsdtag.document import passages_of
from wsdtag.errors import WsdtagError
from wsdtag.lexicon.lexicon import Entry, Lexicon, Sense
from wsdtag.lexicon.spelling import fold
from wsdtag.methods.choice import rank
from wsdtag.methods.classical import DecisionList
from wsdtag.methods.prototype import PrototypeMethod
from wsdtag.model.folder import SUPPORTS
from wsdtag.model.supports import CorpusSupports, Support
from wsdtag.tagger import Tagger
from wsdtag.teaching.method import TaughtMethod
from wsdtag.text.forms import Forms
from wsdtag.text.sentences import split_sentences


class SenseReport(NamedTuple):
    entry: Entry
    sense: Sense
    count_in_corpus: int
    evidence: list[str]
    probability: float | None = None
    start: int | None = None  # of the word, in the sentence explained


def entries_of(word: str, lexicon: Lexicon) -> list[Entry]:
    """Every lemma that the word may be a form of."""
    if not (entries := Forms(lexicon).of(word).entries or lexicon.entries(fold(word))):
        raise WsdtagError(f"WordNet has no word '{word}'. Check its spelling, or teach it.")
    return entries


class Inspector:
    def __init__(self, tagger: Tagger) -> None:
        self._tagger = tagger
        self._lexicon = tagger.lexicon
        has_supports = tagger.folder.has(SUPPORTS)
        self._corpus = CorpusSupports(tagger.folder.arrays(SUPPORTS)) if has_supports else None

    def senses(self, word: str) -> Iterator[SenseReport]:
        for entry in entries_of(word, self._lexicon):
            for sense in entry.senses:
                yield self._report(entry, sense, self._supports(sense))

    def rules(self, word: str) -> list[tuple[str, str, float, str, str]]:
        method = self._tagger.method
        if not isinstance(method, DecisionList):
            raise WsdtagError("only a decision list has rules. Name one with --model.")
        entries = entries_of(word, self._lexicon)
        return [
            (entry.lemma, entry.pos, *rule) for entry in entries for rule in method.rules(entry)
        ]

    def explain(self, word: str, text: str) -> list[SenseReport]:
        """The ranked senses of each use of the word, given as a lemma or as it is written."""
        method, reports, tagged = self._tagger.method, [], []
        for passage in passages_of("", split_sentences([text], self._tagger.tokenizer, "text", "")):
            context, queries, targets = self._tagger.prepare(passage)
            rankings = rank(method, context, queries)
            for number, (query, target) in enumerate(zip(queries, targets, strict=True)):
                written = " ".join(context.words[token] for token in query.tokens)
                tagged.append(query.entry.lemma)
                if not any(
                    f" {fold(word)} " in f" {fold(name)} " for name in (written, target.lemma)
                ):
                    continue
                own = dict(zip(query.entry.senses, method.evidence(context, query), strict=True))
                start = passage.sentences[query.sentence].starts[target.tokens[0]]
                for place in range(*rankings.bounds[number : number + 2]):
                    sense = rankings.senses[place]
                    uses_supports = isinstance(method, PrototypeMethod | TaughtMethod)
                    report = self._report(
                        query.entry, sense, self._supports(sense) if uses_supports else own[sense]
                    )
                    reports.append(
                        report._replace(probability=rankings.probabilities[place], start=start)
                    )
        if not reports:
            raise WsdtagError(
                f"'{word}' gets no sense in that sentence. "
                f"The words that do are: {', '.join(dict.fromkeys(tagged)) or 'none'}."
            )
        return reports

    def _report(self, entry: Entry, sense: int, evidence: list[str]) -> SenseReport:
        return SenseReport(entry, self._lexicon.sense(sense), self._lexicon.count(sense), evidence)

    def _supports(self, sense: int) -> list[str]:
        method, manifest = self._tagger.method, self._tagger.folder.manifest
        supports: list[Support] = []
        if isinstance(method, TaughtMethod):
            supports += [Support(one.text, one.origin) for one in method.lessons.get(sense, ())]
        if self._corpus:
            corpus = manifest["data"]["corpus"].split()[0]
            supports += [Support(text, f"{corpus} {doc}") for text, doc in self._corpus.of(sense)]
        if self._lexicon.sense(sense).synset and manifest["method"] == "prototype":
            examples = self._lexicon.examples(int(self._lexicon.sense_synset[sense]))
            supports += [Support(example, "WordNet") for example in examples]
        return [f"{text} [{origin}]" for text, origin in supports]
