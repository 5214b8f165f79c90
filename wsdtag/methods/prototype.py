"""The nearest prototype."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wsdtag.lexicon.candidates import Candidates, Floats
from wsdtag.lexicon.lexicon import Lexicon
from wsdtag.methods.base import Context, Query
from wsdtag.model.prototypes import PrototypeTable, unit
from wsdtag.model.session import EncoderSession
from wsdtag.text.multiwords import Match

TOPIC_BLOCK = 32  # tokens that share one topic
TOPIC_REACH = 60  # tokens, over which a word's part in the topic falls by a factor of e
TOPIC_DOUBT = 20  # ordinary tokens counted in, so that a short text has little topic


class Scoring(NamedTuple):
    """How a word's fit to a prototype becomes a probability. The manifest holds these."""

    discourse: float = 0.0  # the share of a word's vector that its other uses in the passage give
    case_penalty: float = 0.0  # for a capitalised sense of a word in lower case, and the reverse
    temperature: float = 1.0
    teaching_margin: float = 0.7  # by which a taught sense must be nearer than its best rival
    topic: float = 0.0  # the weight, beside a word's own vector, of the words around it


class PrototypeMethod:
    def __init__(
        self, lexicon: Lexicon, session: EncoderSession, table: PrototypeTable, scoring: Scoring
    ) -> None:
        self.lexicon = lexicon
        self.session = session
        self.table = table
        self.scoring = scoring

    def with_lexicon(self, lexicon: Lexicon) -> "PrototypeMethod":
        """The same model, where senses that the lexicon adds have no prototype."""
        arrays = dict(self.table.arrays)
        added = (0, len(lexicon.arrays["sense.count"]) - len(arrays["sense_rows"]))
        arrays["sense_rows"] = np.pad(arrays["sense_rows"], added, constant_values=-1)
        arrays["sense_bias"] = np.pad(arrays["sense_bias"], added)
        table = PrototypeTable(arrays, unit_vectors=self.table.unit_vectors)
        return PrototypeMethod(lexicon, self.session, table, self.scoring)

    def vectors(self, context: Context, queries: Sequence[Query]) -> Floats:
        return self.table.vectors(context.outputs(self.session), [q.tokens for q in queries])

    def scores(self, context: Context, queries: Sequence[Query], candidates: Candidates) -> Floats:
        vectors = self.vectors(context, queries)
        if self.scoring.discourse and len(context.sentences) > 1:
            vectors = self._with_discourse(vectors, candidates)
        if self.scoring.topic:
            vectors += self.scoring.topic * self._topics(context, queries)
        scores = self.table.scores(vectors, candidates)
        if self.scoring.case_penalty:
            scores -= self.scoring.case_penalty * self._wrong_case(context, queries, candidates)
        return scores / np.float32(self.scoring.temperature)

    def fits(self, outputs: Floats, matches: Sequence[Match]) -> Floats:
        """The score of each match's best sense, which helps to decide what the word is."""
        candidates = Candidates([match.entry.senses for match in matches])
        vectors = self.table.vectors(outputs, [match.tokens for match in matches])
        return candidates.best(self.table.scores(vectors, candidates))

    def evidence(self, context: Context, query: Query) -> list[list[str]]:
        return [[] for _ in query.entry.senses]

    def _with_discourse(self, vectors: Floats, candidates: Candidates) -> Floats:
        """Words tend to keep one sense through a passage: pull each use towards the others."""
        _, words, uses = np.unique(
            candidates.senses[candidates.bounds[:-1]], return_inverse=True, return_counts=True
        )
        order = np.argsort(words, kind="stable")
        means = np.add.reduceat(vectors[order], uses.cumsum() - uses) / uses[:, None]
        mixed = vectors + self.scoring.discourse * (means[words] - vectors)
        return np.asarray(mixed, np.float32)

    def _topics(self, context: Context, queries: Sequence[Query]) -> Floats:
        """How the text around each word differs from ordinary text. It reaches past the window."""
        tokens = context.outputs(self.session)[:, : self.table.width]
        starts = np.arange(0, len(tokens), TOPIC_BLOCK)
        sums = np.add.reduceat(unit(tokens) - self.table.arrays["centre"], starts)
        nearness = np.exp(-np.abs(starts[:, None] - starts) / TOPIC_REACH)
        weights = nearness @ np.diff(starts, append=len(tokens)) + TOPIC_DOUBT
        topics = np.einsum("ij,jk->ik", (nearness / weights[:, None]).astype(np.float32), sums)
        chosen: Floats = topics[[query.tokens[0] // TOPIC_BLOCK for query in queries]]
        return chosen

    def _wrong_case(
        self, context: Context, queries: Sequence[Query], candidates: Candidates
    ) -> Floats:
        """1 for a name's sense where a word is lower case in text that uses capitals."""
        cased = [not sentence.text.islower() for sentence in context.sentences]
        lower = [cased[q.sentence] and context.words[q.tokens[0]].islower() for q in queries]
        capitalised = self.lexicon.arrays["sense.capitalised"][candidates.senses]
        return np.asarray(capitalised * np.array(lower)[candidates.owners], np.float32)
