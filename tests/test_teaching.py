"""Examples, --without, `senses` and `explain`."""

import csv
import io

import pytest
from conftest import SAMPLES, annotate, run, table, write

from wsdtag import Tagger, WsdtagError

JARGON = SAMPLES / "jargon.tsv"
HEADER = "lemma\tpos\tsense\texample\n"


def sense_of(tagger, text, lemma):
    return next(word for word in tagger.annotate(text) if word.lemma == lemma)


@pytest.fixture(scope="module")
def taught():
    return Tagger(examples=JARGON)


@pytest.mark.parametrize(
    ("text", "lemma", "sense"),
    [
        ("We store the customers' files in the cloud.", "cloud", "cloud_computing"),
        ("He replied to my tweet.", "tweet", "post"),
        ("They were vlogging from Peru.", "vlog", "make_videos"),
        ("I merged two pull requests.", "pull_request", "proposed_change"),
    ],
)
def test_taught_senses_are_found(taught, text, lemma, sense):
    word = sense_of(taught, text, lemma)
    assert (word.sense, word.synset, word.source) == (sense, "", "taught")


@pytest.mark.parametrize(
    ("text", "lemma"),
    [
        ("A dark cloud hid the sun.", "cloud"),
        ("The truck raised a cloud of dust.", "cloud"),
        ("The little bird gave a soft tweet from its nest.", "tweet"),
    ],
)
def test_other_uses_keep_their_senses(taught, tagger, text, lemma):
    assert sense_of(taught, text, lemma).sense == sense_of(tagger, text, lemma).sense


def test_only_taught_replaces_a_words_senses_and_no_others():
    rows = annotate("--examples", JARGON, "--only-taught", stdin="A cloud hid the river.")
    assert (rows[0]["sense"], rows[-1]["sense"]) == ("cloud_computing", "river%1:17:00::")


def test_a_removed_sense_is_chosen_only_if_it_is_taught(tmp_path):
    text, key = "She sat on the bank of the river.", "bank%1:17:01::"
    rows = annotate("--without", key, "--without", "river%1:17:00::", stdin=text)
    assert rows[-1]["lemma"] == "bank" and rows[-1]["sense"] != key
    examples = write(tmp_path / "e.tsv", f"{HEADER}bank\tn\t{key}\tWe sat on the bank of a stream.")
    word = sense_of(Tagger(examples=examples, without=[key]), text, "bank")
    assert (word.sense, word.synset, word.source) == (key, "bank.n.01", "taught")
    assert "no such sense" in run("annotate", "--without", "bank%1:99:01::", status=1).stderr


@pytest.mark.parametrize(
    ("delimiter", "encoding"), [(",", "utf-8-sig"), (";", "utf-8"), ("\t", "utf-16")]
)
def test_a_table_from_a_spreadsheet(tmp_path, taught, delimiter, encoding):
    header, *rows = (line.split("\t") for line in JARGON.read_text().splitlines())
    buffer = io.StringIO()
    titled = [["My senses"], [name.title() for name in header], [""] * 5, *rows, []]
    csv.writer(buffer, delimiter=delimiter).writerows(titled)
    saved = Tagger(examples=write(tmp_path / "e.csv", buffer.getvalue().encode(encoding)))
    text = "Her tweets are kept in the cloud."
    assert saved.annotate(text) == taught.annotate(text)


def test_every_bad_row_is_named_with_its_cause(tmp_path):
    rows = {
        "bank\tNOUN\tbank%1:17:07::\tThe bank was muddy.": "Did you mean bank%1:17:0",
        "bank\tNOUN\tshore\tThe river was muddy.": "no form of the NOUN 'bank'",
        "bank\tNOUN\tshore\tThe bank is by the bank.": "*asterisks*",
        "bank\tthing\tshore\tThe bank.": "not a part of speech",
        "bank\tNOUN\t\tThe bank.": "sense is empty",
    }
    good = '\nbank\tNOUN\tshore\t"Look," he said, "the bank is by the *bank*."'
    with pytest.raises(WsdtagError) as caught:
        Tagger(examples=write(tmp_path / "e.tsv", HEADER + "\n".join(rows) + good))
    lines = str(caught.value).splitlines()
    for number, (line, cause) in enumerate(zip(lines, rows.values(), strict=True), 2):
        assert f"line {number}:" in line and cause in line


def test_senses_lists_keys_counts_and_supports():
    rows = table(run("senses", "clouds", "--examples", JARGON).stdout)
    by_key = {row["sense"]: row for row in rows}
    assert int(by_key["cloud%1:17:00::"]["count"]) > 0
    assert "[SemCor br-" in by_key["cloud%1:17:00::"]["supports"]
    assert "[jargon.tsv, line 3]" in by_key["cloud_computing"]["supports"]
    assert "no word 'blorp'" in run("senses", "blorp", status=1).stderr


def test_explain_ranks_as_annotate_does(tagger):
    text = "She sat on the banks of the river."
    rows = table(run("explain", "bank", text).stdout)
    word = sense_of(tagger, text, "bank")
    assert (rows[0]["sense"], float(rows[0]["probability"])) == (word.sense, word.confidence)
    assert sum(float(row["probability"]) for row in rows) == pytest.approx(1, abs=0.01)
    assert "[WordNet]" in rows[0]["evidence"]
    assert "sit, bank, river" in run("explain", "dog", text, status=1).stderr
