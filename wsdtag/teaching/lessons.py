"""The rows of an examples file, checked against the lexicon and turned into supports."""

import difflib
import re
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from wsdtag.errors import WsdtagError
from wsdtag.formats.examples import ExampleRow, read_examples
from wsdtag.lexicon.lexicon import Lexicon
from wsdtag.lexicon.spelling import fold, plain
from wsdtag.teaching.lexicon import Label, TaughtLexicon
from wsdtag.text.forms import Forms
from wsdtag.text.locate import locate
from wsdtag.text.multiwords import MAX_OBJECT_LENGTH
from wsdtag.text.sentences import split_sentences
from wsdtag.text.tokens import Tokenizer

MOST_PROBLEMS_SHOWN = 10
_POS_NAMES = {
    name: pos
    for pos, names in {
        "NOUN": "noun n propn", "VERB": "verb v", "ADJ": "adj adjective a s", "ADV": "adv adverb r",
    }.items()
    for name in names.split()
}  # fmt: skip
_LIKE_WORDNET = re.compile(r".*(%\d|\d:\d\d?:\d|\.[nvasr]\.\d+$)")
_MARKED = re.compile(r"\*+([^\s*](?:[^*]*[^\s*])?)\*+")


class Lesson(NamedTuple):
    """A text that shows a sense."""

    sentences: list[list[str]]
    tokens: tuple[int, ...]  # the word's, numbered through the sentences
    text: str
    origin: str


class Syllabus(NamedTuple):
    definitions: dict[Label, str]
    lessons: dict[Label, list[Lesson]]


def read_syllabus(path: Path, lexicon: Lexicon) -> Syllabus:
    """Fails with every bad row's line and cause."""
    problems: list[tuple[int, str]] = []
    rows: list[tuple[ExampleRow, Label]] = []
    spellings: dict[tuple[str, str], str] = {}
    definitions: dict[Label, str] = {}
    for row in read_examples(path):
        try:
            label = check_label(row, lexicon, spellings)
        except WsdtagError as error:
            problems.append((row.line, str(error)))
            continue
        rows.append((row, label))
        definitions[label] = definitions.get(label) or row.definition

    forms = Forms(TaughtLexicon(lexicon, definitions, (), only_taught=False))
    tokenizer = Tokenizer(forms.lexicon)
    lessons: dict[Label, list[Lesson]] = {label: [] for label in definitions}
    defined: set[tuple[Label, str]] = set()
    for row, label in rows:
        origin = f"{path.name}, line {row.line}"
        if row.definition and (label, row.definition) not in defined:
            defined.add((label, row.definition))
            head = label.lemma.split("_")
            words = [*head, ":", *tokenizer.words(row.definition)]
            lessons[label].append(Lesson([words], tuple(range(len(head))), row.definition, origin))
        try:
            lessons[label] += _lessons(row, label, origin, forms, tokenizer) if row.example else []
        except WsdtagError as error:
            problems.append((row.line, str(error)))
    if problems:
        shown = [f"{path}, line {line}: {cause}" for line, cause in sorted(problems)]
        if len(shown) > MOST_PROBLEMS_SHOWN:
            shown[MOST_PROBLEMS_SHOWN:] = [f"and {len(shown) - MOST_PROBLEMS_SHOWN} more rows"]
        raise WsdtagError("\n".join(shown))
    return Syllabus(definitions, lessons)


def check_removable(keys: Collection[str], lexicon: Lexicon) -> None:
    for key in keys:
        if lexicon.find_key(key) is None and not any(
            lexicon.key(sense) == key for sense in lexicon.own_labels()
        ):
            raise WsdtagError(
                f"--without {key}: the model has no such sense. 'wsdtag senses WORD' lists keys."
            )


def check_label(row: ExampleRow, lexicon: Lexicon, spellings: dict[tuple[str, str], str]) -> Label:
    for column in ("lemma", "pos", "sense"):
        if not getattr(row, column):
            raise WsdtagError(f"the {column} is empty. Fill it in on every row.")
    if not row.example and not row.definition:
        raise WsdtagError("the row has no example. Add one, or a definition.")
    if (pos := _POS_NAMES.get(row.pos.lower().rstrip("."))) is None:
        raise WsdtagError(f"'{row.pos}' is not a part of speech. Use NOUN, VERB, ADJ or ADV.")
    if not any(map(str.isalnum, row.lemma)):
        raise WsdtagError(f"the lemma '{row.lemma}' has no letters. Give a word.")
    entry = lexicon.entry(row.lemma, pos)
    lemma = entry.lemma if entry else plain(row.lemma).lower().replace(" ", "_")
    lemma = lemma if entry else spellings.setdefault((fold(lemma), pos), lemma)
    name = row.sense.replace(" ", "_")
    if not _LIKE_WORDNET.match(name):
        return Label(lemma, pos, name)
    senses = [lexicon.sense(sense) for sense in entry.senses] if entry else []
    for sense in senses:
        if name.lower() in (sense.key, sense.synset):
            return Label(lemma, pos, sense.key)
    close = difflib.get_close_matches(name, [sense.key for sense in senses], 1)
    raise WsdtagError(
        f"'{name}' looks like a WordNet key, but the {pos} '{lemma}' has no such sense. "
        + (f"Did you mean {close[0]}? " if close else "")
        + f"'wsdtag senses {lemma}' lists the keys."
    )


def _lessons(
    row: ExampleRow, label: Label, origin: str, forms: Forms, tokenizer: Tokenizer
) -> list[Lesson]:
    text, marks = "", []
    for number, part in enumerate(_MARKED.split(row.example)):
        marks += [range(len(text), len(text) + len(part))] if number % 2 else []
        text += part
    sentences = list(split_sentences([text], tokenizer, origin, ""))
    words = [token for sentence in sentences for token in sentence.tokens]
    starts = [start for sentence in sentences for start in sentence.starts]
    found = locate(forms.lexicon, words, label.lemma, label.pos, MAX_OBJECT_LENGTH)
    found += [  # contractions, abbreviations and other spellings
        (token,)
        for token, word in enumerate(words)
        if (token,) not in found
        and any(r.entry.lemma == label.lemma for r in forms.of(word).readings.get(label.pos, ()))
    ]
    marked = [
        tokens for tokens in found if any(starts[t] in mark for t in tokens for mark in marks)
    ]
    if not found:
        raise WsdtagError(
            f"the example has no form of the {label.pos} '{label.lemma}'. Correct one or the other."
        )
    if not marked and len(found) > 1:
        raise WsdtagError(
            f"the example has '{label.lemma}' {len(found)} times. Mark one with *asterisks*."
        )
    tokenized = [sentence.tokens for sentence in sentences]
    return [Lesson(tokenized, tokens, row.example, origin) for tokens in marked or found]
