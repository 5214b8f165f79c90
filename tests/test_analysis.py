"""Raw text through the shipped model. The cases are model-labelled."""

import re
import textwrap
import unicodedata
from pathlib import Path

import pytest
from conftest import SAMPLES, table
from hypothesis import given, settings
from hypothesis import strategies as st

from wsdtag.model.pieces import MAX_WINDOW, MAX_WORD_PIECES, plan_windows
from wsdtag.text.sentences import split_sentences

CASES = table(Path(__file__).with_name("cases.tsv").read_text(encoding="utf-8"))
RIVER = (SAMPLES / "river.txt").read_text(encoding="utf-8")
FRAGMENTS = [*RIVER.split(), *"-\n\t\r.,'’\"\u00a0\u00ad\u0301\u200b\ud800", "\n\n", "[SEP]", "n't"]  # noqa: RUF001
any_text = st.lists(
    st.one_of(st.sampled_from(FRAGMENTS), st.just(" "), st.just(" "), st.text(max_size=6)),
    max_size=40,
).map("".join)


def senses(words):
    return [(word.lemma, word.sense, word.confidence) for word in words]


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['kind']}: {case['word']}")
def test_case(tagger, case):
    start = re.search(rf"\b{re.escape(case['word'])}\b", case["sentence"]).start()
    rows = [word for word in tagger.annotate(case["sentence"]) if word.start <= start < word.end]
    if case["lemma"] == "-":
        assert rows == []
    else:
        assert [(row.lemma, row.pos) for row in rows] == [(case["lemma"], case["pos"])]
        assert case["senses"] == "*" or rows[0].sense in case["senses"].split()


@settings(max_examples=300)
@given(any_text)
def test_rows_are_sound_for_any_text(tagger, text):
    end = 0
    for word in tagger.annotate(text):
        assert end <= word.start < word.end
        assert word.text == " ".join(text[word.start : word.end].split())
        entry = tagger.lexicon.entry(word.lemma, word.pos)
        assert word.sense in map(tagger.lexicon.key, entry.senses)
        assert word.sense.startswith(f"{word.lemma}%") and 0 < word.confidence <= 1
        end = word.end


@settings(max_examples=300)
@given(any_text, st.integers(1, 7))
def test_how_a_stream_is_cut_makes_no_difference(tagger, text, size):
    def split(chunks):
        return list(split_sentences(chunks, tagger.tokenizer, "", ""))

    sentences = split([text])
    assert split(text[at : at + size] for at in range(0, len(text), size)) == sentences
    assert all(text[s.start :].startswith(s.text) for s in sentences)


@given(st.lists(st.lists(st.integers(1, MAX_WORD_PIECES), min_size=1, max_size=90), max_size=6))
def test_windows_answer_for_each_word_once(sentences):
    counts = [count for sentence in sentences for count in sentence]
    windows = list(plan_windows(counts, list(map(len, sentences)), 96))
    assert [word for w in windows for word in range(w.first, w.last)] == list(range(len(counts)))
    assert all(w.start <= w.first < w.last <= w.end for w in windows)
    assert all(sum(counts[w.start : w.end]) <= MAX_WINDOW for w in windows)


@pytest.mark.parametrize("repeats", [15, 16, 17, 400])
def test_a_sentence_longer_than_the_window_loses_no_word(tagger, repeats):
    words = tagger.annotate("the dog chased the cat across a river " * repeats)
    assert [word.start for word in words if word.lemma == "river"] == [
        32 + 38 * n for n in range(repeats)
    ]


@pytest.mark.parametrize(
    "retype",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\n\n".join(textwrap.fill(part, 22) for part in text.split("\n\n")),
        lambda text: text.replace(" ", "\u00a0"),
        lambda text: text.replace("bank", "<b>bank</b>").replace("bass", "\x1b[1;31mbass\x1b[0m"),
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.replace("'", "\u2019").replace(' "', " \u201c"),
        lambda text: text.replace("fi", "\ufb01").replace("ing", "\u00ading"),
    ],
)
def test_typography_changes_no_sense(tagger, retype):
    text = RIVER + "\nThe well-known café was run by her brother-in-law, a self-made man."
    assert senses(tagger.annotate(retype(text))) == senses(tagger.annotate(text))


def test_sentences(tagger):
    text = 'Mr. J. Lee left the U.S. in 3.5 days. "Why?" she asked. he knew.\n\nA title\n\nEnd'
    assert [s.text for s in split_sentences([text], tagger.tokenizer, "", "")] == [
        "Mr. J. Lee left the U.S. in 3.5 days.",
        '"Why?" she asked.',
        "he knew.",
        "A title",
        "End",
    ]


def test_a_split_verb_is_one_row_over_its_first_part(tagger):
    word = tagger.annotate("She turned the offer down.")[0]
    assert (word.text, word.lemma, word.spans) == ("turned", "turn_down", ((4, 10), (21, 25)))
