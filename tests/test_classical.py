"""Lesk, the trained classical methods, and `wsdtag corpus`."""

import math
import random

import pytest
from conftest import FISH, MUSIC, annotate, f1_of, lexical_sample, needs_data, run, table, write

from wsdtag import Tagger
from wsdtag.formats.inputs import Input, read_passages
from wsdtag.formats.source import Source
from wsdtag.lexicon.candidates import Candidates

LEAF = "The leaf is the food making factory of green plants."


def test_lesk_follows_overlap_and_breaks_ties_by_frequency():
    best, *_ = table(
        run(
            "explain",
            "bank",
            "He cashed a check and made a deposit at the bank.",
            "--model",
            "lesk",
        ).stdout
    )
    assert best["sense"] == "bank%1:14:00::" and "deposit" in best["evidence"]
    lesk, mfs = (annotate("--model", name, stdin="the crane") for name in ("lesk", "mfs"))
    assert lesk[0]["sense"] == mfs[0]["sense"]


def test_the_original_lesk_sets_definition_against_definition():
    leaf, plant = (
        table(run("explain", word, LEAF, "--model", "lesk-original").stdout)[0]
        for word in ("leaf", "plant")
    )
    assert (leaf["synset"], leaf["evidence"]) == ("leaf.n.01", "shares: plant")
    # WordNet defines "factory" as a plant in the other sense, which misleads the method.
    assert plant["synset"] == "plant.n.01" and "building" in plant["evidence"]


def test_the_lectures_naive_bayes_example(tmp_path, wordnet):
    train = [
        ("f", "fish smoked fish"),
        ("f", "fish line"),
        ("f", "fish haul smoked"),
        ("g", "guitar jazz line"),
    ]
    xml, keys = lexical_sample(
        tmp_path, "train", [(label, f"bass {text}") for label, text in train]
    )
    test, _ = lexical_sample(tmp_path, "test", [("g", "bass line guitar jazz jazz")])
    options = ["--method", "naive-bayes", "--features", "window", "--corpus", xml, "--keys", keys]
    run("train", "-o", tmp_path / "model", *options)
    tagger = Tagger(tmp_path / "model")
    context, queries, _ = tagger.prepare(
        next(read_passages([Input(Source(test), "raganato")], None))
    )
    *_, f, g = tagger.method.scores(context, queries, Candidates([queries[0].entry.senses]))
    assert math.exp(f) == pytest.approx(3 / 4 * 2 / 14 * (1 / 14) ** 3, rel=1e-5)
    assert math.exp(g) == pytest.approx(1 / 4 * (2 / 9) ** 4, rel=1e-5)


@pytest.mark.parametrize(
    ("method", "evidence"),
    [("naive-bayes", "'guitar'"), ("decision-list", "rule: "), ("knn", "neighbour: ")],
)
def test_trained_methods(tmp_path, wordnet, bass_corpus, method, evidence):
    (xml, keys), test = bass_corpus
    model, text = tmp_path / "model", "The band has a guitar and a bass by the bank."
    run("train", "-o", model, "--method", method, "--corpus", xml, "--keys", keys)
    assert f1_of(model, *test) == 100
    best, *_ = table(run("explain", "bass", text, "--model", model).stdout)
    assert best["sense"] == "music" and evidence in best["evidence"]
    assert annotate("--model", model, stdin=text)[-1]["source"] == "mfs"
    assert annotate("--model", model, "--without", "music", stdin=text)[-2]["sense"] != "music"
    if method == "decision-list":
        strengths = [
            float(r["strength"])
            for r in table(run("senses", "bass", "--rules", "--model", model).stdout)
        ]
        assert strengths == sorted(strengths, reverse=True) != []


def test_yarowsky_grows_from_one_seed_a_sense(tmp_path, wordnet, bass_corpus):
    chance = random.Random(0)
    paragraphs = (
        "The {} and the {} near the bass had a {}.".format(*chance.sample(words, 3))
        for words in [FISH, MUSIC] * 100
    )
    text = write(tmp_path / "text.txt", "\n\n".join(paragraphs))
    seeds = write(
        tmp_path / "seeds.csv",
        "lemma,pos,sense,collocation\nbass,n,fish,river\nbass,n,music,guitar",
    )
    run(
        "train",
        "-o",
        tmp_path / "model",
        "--method",
        "yarowsky",
        "--seeds",
        seeds,
        "--unlabelled",
        text,
    )
    assert f1_of(tmp_path / "model", *bass_corpus[1]) >= 95


def written(prefix):
    xml, keys = (
        prefix.with_suffix(suffix).read_text() for suffix in (".data.xml", ".gold.key.txt")
    )
    return xml, [line.split()[1] for line in keys.splitlines()]


def test_a_pseudoword_hides_its_words(tmp_path):
    text = write(
        tmp_path / "a.txt", "She ate two Bananas & left.\n\nNo fruit.\n\nHe shut the door."
    )
    run("corpus", "pseudoword", "banana", "door", "--text", text, "-o", tmp_path / "p")
    xml, labels = written(tmp_path / "p")
    assert (
        labels == ["banana", "door"] and xml.count('lemma="bananadoor" pos="NOUN">bananadoor<') == 2
    )
    assert not any(
        word in xml.replace("bananadoor", "").lower() for word in ("banana", "door", "fruit")
    )


def test_a_translation_is_the_label(tmp_path):
    english = write(
        tmp_path / "en", "We have rights.\nTurn to the right.\nThe right to vote.\nA dog."
    )
    french = write(tmp_path / "fr", "Nous avons des droits.\nTournez à droite.\nVoter.\nUn droit.")
    options = ["right", "droit,droits", "droite", "--source", english, "-o", tmp_path / "p"]
    run("corpus", "parallel", *options, "--target", french)
    assert written(tmp_path / "p")[1] == ["droit", "droite"]
    short = write(tmp_path / "short", "Un droit.")
    assert "aligned" in run("corpus", "parallel", *options, "--target", short, status=1).stderr


@needs_data
def test_semcor_and_senseval(tmp_path):
    assert "226,036 instances" in run("corpus", "semcor", "-o", tmp_path / "semcor").stderr
    ids = {}
    for part in ("train", "test"):
        run(
            "corpus",
            "senseval",
            "line",
            "--part",
            part,
            "--train-size",
            3500,
            "-o",
            tmp_path / part,
        )
        ids[part] = set((tmp_path / f"{part}.gold.key.txt").read_text().split()[::2])
    assert (len(ids["train"]), len(ids["test"])) == (3500, 646) and not ids["train"] & ids["test"]
