"""The Tagger class and the spaCy component."""

from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice

import pytest
from conftest import SAMPLES, annotate

RIVER = (SAMPLES / "river.txt").read_text()
TEXTS = [*RIVER.splitlines(), RIVER * 12]


def answers(words):
    return [word[2:] for word in words]  # all but the document's name and the id


def test_python_gives_the_commands_rows(tagger):
    rows = [list(row.values())[1:] for row in annotate(SAMPLES / "river.txt")]
    assert rows == [list(map(str, word[1:12])) for word in tagger.annotate(RIVER)]


def test_pipe_is_lazy_and_in_order_and_threads_may_share_a_tagger(tagger):
    expected = [answers(tagger.annotate(text)) for text in TEXTS]
    assert list(map(answers, islice(tagger.pipe(cycle(TEXTS)), len(TEXTS)))) == expected
    with ThreadPoolExecutor(4) as pool:
        assert list(map(answers, pool.map(tagger.annotate, TEXTS * 2))) == expected * 2


def test_tokens_that_are_already_split(tagger):
    tokens = ["She", "sat", "on", "the", "bank", "of", "the", "river", "."]
    assert tagger.annotate(tokens) == tagger.annotate([tokens]) == tagger.annotate(" ".join(tokens))
    assert tagger.annotate([["Dogs", "bark"], [], ["", "Geese", "fly"]])[2][2:6] == (
        11,
        16,
        "Geese",
        "goose",
    )
    assert tagger.annotate([]) == tagger.annotate("") == []


def test_misuse_fails_at_the_call(tagger):
    with pytest.raises(TypeError, match="annotate"):
        tagger.pipe("one text")
    with pytest.raises(TypeError, match="string"):
        tagger.annotate(b"bytes")


def test_spacy_component():
    import spacy

    nlp = spacy.blank("en")
    nlp.add_pipe("wsdtag")  # found through the package's entry point
    texts = ["She turned the offer down.", "", "We flew to New Orleans."]
    first, _, last = nlp.pipe(texts)
    assert [token._.sense_lemma for token in first] == [
        None,
        "turn_down",
        None,
        "offer",
        "turn_down",
        None,
    ]
    assert last[3]._.sense == last[4]._.sense == "new_orleans%1:15:00::"
    assert nlp(texts[0])[3]._.synset == first[3]._.synset
    assert spacy.tokens.Doc(nlp.vocab).from_bytes(last.to_bytes())[3]._.sense == last[3]._.sense
