"""How well senses are taught from a few examples, and what it costs."""

import random
import statistics
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from common import WSDTAG, arguments, print_table, timed

from wsdtag import Tagger
from wsdtag.corpora import making
from wsdtag.corpora.cases import Case, cases_of
from wsdtag.corpora.labelled import Instance, LabelledDocument, LabelledSentence
from wsdtag.corpora.semcor import read_semcor
from wsdtag.formats.tsv import format_rows
from wsdtag.methods.base import Method
from wsdtag.methods.choice import rank
from wsdtag.parallel import Workers
from wsdtag.teaching.setup import Teaching
from wsdtag.text.locate import locate

DRAWS = 5
TESTED_PER_SENSE = 100


class Use(NamedTuple):
    sentence: LabelledSentence
    instance: Instance
    case: Case  # it keeps the encoder's outputs, so each text is encoded once
    query: int


def uses_of(documents: Iterable[LabelledDocument], tagger: Tagger) -> list[Use]:
    """Those whose lemma is plainly in the sentence, as an examples file needs."""
    uses = []
    for case in cases_of(documents, tagger.lexicon):
        pairs = [
            (s, i)
            for s in case.labelled
            for i in s.instances
            if tagger.lexicon.entry(i.lemma, i.pos)
        ]
        uses += [
            Use(sentence, instance, case, number)
            for number, (sentence, instance) in enumerate(pairs)
            if instance.tokens
            in locate(tagger.lexicon, sentence.words, instance.lemma, instance.pos)
        ]
    return uses


def write_examples(path: Path, examples: Iterable[tuple[str, Use]]) -> Path:
    rows = [("lemma", "pos", "sense", "example")]
    for label, (sentence, instance, _, _) in examples:
        words = [word.replace("*", "") for word in sentence.words]
        words[instance.tokens[0]] = f"*{words[instance.tokens[0]]}*"
        rows.append((instance.lemma, instance.pos, label, " ".join(words)))
    path.write_text(format_rows(rows))
    return path


def answers(method: Method, uses: Sequence[Use]) -> list[str]:
    def answer(use: Use) -> str:
        queries = [q._replace(entry=method.lexicon.entry(*q.entry[:2])) for q in use.case.queries]
        queries = [query for query in queries if query.entry == queries[use.query].entry]
        place = next(
            n for n, q in enumerate(queries) if q.tokens == use.case.queries[use.query].tokens
        )
        rankings = rank(method, use.case.context, queries)
        return method.lexicon.key(rankings.senses[rankings.bounds[place]])

    with Workers() as workers:
        return list(workers.map(answer, uses))


def lexical_sample(tagger: Tagger, word: str, path: Path) -> list[float]:
    by_sense = defaultdict(list)
    for use in uses_of(making.senseval(word), tagger):
        by_sense[use.instance.labels[0]].append(use)
    tested = min(TESTED_PER_SENSE, *(len(uses) // 2 for uses in by_sense.values()))
    results = []
    for size in (1, 5, 30):
        marks = []
        for draw in range(DRAWS):
            chance, examples, test = random.Random(draw), [], []
            for label, uses in by_sense.items():
                shuffled = chance.sample(uses, len(uses))
                examples += [(label, use) for use in shuffled[: min(size, len(uses) // 2)]]
                test += shuffled[-tested:]
            teaching = Teaching(
                write_examples(path, examples), (), tagger.lexicon, only_taught=True
            )
            found = answers(teaching.teach(tagger.method), test)
            marks += [label in use.instance.labels for label, use in zip(found, test, strict=True)]
        results.append(100 * statistics.mean(marks))
    return results


def hidden_senses(tagger: Tagger, uses: Sequence[Use], path: Path) -> None:
    by_word = defaultdict(list)
    for use in uses:
        if len(use.instance.labels) == 1:
            by_word[use.instance.lemma, use.instance.pos].append(use)
    choices = [
        (key, own)
        for word, own in by_word.items()
        for key in sorted({use.instance.labels[0] for use in own})
        if sum(key in use.instance.labels for use in own) > 5
        and len(tagger.lexicon.entry(*word).senses) > 1
    ]
    chance, found, lost = random.Random(0), [], []
    for key, own in chance.sample(choices, 100):
        same = [use for use in own if key in use.instance.labels]
        chance.shuffle(same)
        others = [use for use in own if key not in use.instance.labels]
        before = answers(tagger.method, others)
        kept = [
            use for use, answer in zip(others, before, strict=True) if answer in use.instance.labels
        ]
        examples = write_examples(path, [("new", use) for use in same[:5]])
        method = Teaching(examples, [key], tagger.lexicon, only_taught=False).teach(tagger.method)
        found.append([answer == "new" for answer in answers(method, same[5:])])
        after = answers(method, kept)
        lost.append(
            [answer not in use.instance.labels for use, answer in zip(kept, after, strict=True)]
        )
    rows = [
        (
            name,
            100 * statistics.mean(m for marks in groups for m in marks),
            100 * statistics.mean(statistics.mean(marks) for marks in groups if marks),
        )
        for name, groups in (
            ("other uses found", found),
            ("right answers for other senses lost", lost),
        )
    ]
    print_table(["100 hidden senses", "% of uses", "%, mean over senses"], rows)


def cost(uses: Sequence[Use], folder: Path) -> None:
    """The text has every taught word, so every example is encoded."""
    chosen = random.Random(0).sample(uses, 1000)
    examples = write_examples(folder / "e.tsv", [(use.instance.labels[0], use) for use in chosen])
    sentences = "\n\n".join(" ".join(use.sentence.words) for use in chosen)
    (folder / "text.txt").write_text(sentences)
    (folder / "twice.txt").write_text(f"{sentences}\n\n{sentences}")
    plain, taught, twice = (
        timed([*WSDTAG, "annotate", *args])[0]
        for args in (
            [folder / "text.txt"],
            [folder / "text.txt", "--examples", examples],
            [folder / "twice.txt"],
        )
    )
    print_table(
        ["1,000 examples", "seconds"],
        [("added by the table", taught - plain), ("tagging them twice", twice)],
    )


def main() -> None:
    arguments(__doc__, data=False).parse_args()
    tagger = Tagger()
    held_back = tagger.folder.manifest["data"]["held_back"].split()
    uses = uses_of((document for document in read_semcor() if document.name in held_back), tagger)
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "examples.tsv")
        hidden_senses(tagger, uses, path)
        cost(uses, Path(scratch))
        rows = (
            (word, *lexical_sample(tagger, word, path))
            for word in ("line", "interest", "serve", "hard")
        )
        print_table(["examples a sense", "1", "5", "30"], rows)


if __name__ == "__main__":
    main()
