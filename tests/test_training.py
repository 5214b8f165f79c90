"""Tiny models, trained and exported by the real command."""

import json
import subprocess

import numpy as np
import pytest
from conftest import COMMAND, KEYS, SAMPLES, XML, annotate, f1_of, needs_data, run, table, write

pytestmark = pytest.mark.usefixtures("wordnet")

TREEBANK = "".join(
    f"{n}\t{word}\t{word}\t{upos}\t_\t_\t0\tdep\t_\t_\n"
    for n, (word, upos) in enumerate([("the", "DET"), ("bass", "NOUN"), ("swims", "VERB")], 1)
)


def quick(encoder):
    return ["--encoder", encoder, "--definition-encoder", "none", "--no-wordnet-examples"]


def test_prototypes_are_learned_distilled_and_exported(tmp_path, tiny_encoder, bass_corpus):
    (xml, keys), test = bass_corpus
    model = tmp_path / "model"
    options = [
        "train", "-o", model, "--corpus", xml, "--keys", keys, *quick(tiny_encoder),
        "--epochs", 30, "--learning-rate", 0.01, "--seed", 3,
        "--treebank", write(tmp_path / "tags.conllu", (TREEBANK + "\n") * 20),
        "--unlabelled", SAMPLES / "river.txt", "--teacher", tiny_encoder, "--teacher-epochs", 30,
    ]  # fmt: skip
    assert "the teacher has labelled" in run(*options).stderr
    manifest = json.loads((model / "manifest.json").read_text())
    assert (manifest["format_version"], manifest["seed"]) == (2, 3)
    assert manifest["onnx_similarity"] > 0.99
    assert manifest["development"]["f1"] >= 90
    assert f1_of(model, *test) >= 90
    rows = annotate("--model", model, "--word", "bass", stdin="the bass swims")
    assert [(row["pos"], row["sense"] in ("fish", "music")) for row in rows] == [("NOUN", True)]

    again = run(*options, "--resume", "--support-weight", 0, "--no-quantize").stderr
    assert "the teacher has labelled" not in again and "loss" not in again
    assert f1_of(model, *test) >= 80


def test_a_killed_run_resumes_to_the_same_model(tmp_path, tiny_encoder):
    def options(name, epochs=8):
        data = ["--corpus", XML, "--keys", KEYS, "--dev", XML, "--dev-keys", KEYS]
        settings = [*quick(tiny_encoder), "--epochs", epochs, "--support-weight", 0]
        return ["train", "-o", tmp_path / name, *data, *settings]

    with subprocess.Popen([*COMMAND, *map(str, options("killed"))], stderr=subprocess.PIPE) as job:
        next(line for line in job.stderr if b"epoch 3:" in line)
        job.kill()
    assert not (tmp_path / "killed").exists()
    assert "other settings" in run(*options("killed", 9), "--resume", status=1).stderr
    assert "resuming after" in run(*options("killed"), "--resume").stderr
    run(*options("whole"))
    killed, whole = ((tmp_path / n / "manifest.json").read_text() for n in ("killed", "whole"))
    assert killed == whole  # it has every file's checksum


@pytest.mark.parametrize(
    ("method", "options"),
    [
        ("frozen", ["--context", "neighbours"]),
        ("classifier", ["--epochs", 4, "--learning-rate", 0.005]),
        ("metric", ["--epochs", 15, "--learning-rate", 0.005, "--sampling", "uniform"]),
        ("metric", ["--epochs", 15, "--learning-rate", 0.005, "--similarity", "cosine"]),
    ],
)
def test_the_papers_methods(tmp_path, tiny_encoder, bass_corpus, method, options):
    (xml, keys), test = bass_corpus
    model = tmp_path / "model"
    data = ["--corpus", xml, "--keys", keys, "--encoder", tiny_encoder]
    run("train", "-o", model, "--method", method, *data, *options)
    assert f1_of(model, *test) >= (70 if method == "frozen" else 90)
    # Raw text is analysed by the shipped model, and unseen words fall back.
    rows = {row["lemma"]: row for row in annotate("--model", model, stdin="The bass is by a bank.")}
    assert (rows["bass"]["source"], rows["bank"]["source"]) == ("model", "mfs")
    assert rows["bank"]["sense"] == "bank%1:17:01::"
    assert "train.xml" in table(run("senses", "bass", "--model", model).stdout)[8]["supports"]
    if "uniform" in options:
        picture = tmp_path / "bass.png"
        run("plot", "bass", "-o", picture, "--model", model, "--model", "export", *data[:4])
        assert picture.read_bytes().startswith(b"\x89PNG")


def test_training_never_replaces_other_files(tmp_path):
    notes = write(tmp_path / "notes.txt", "mine")
    assert "not a model's" in run("train", "-o", tmp_path, status=1).stderr
    assert notes.read_text() == "mine"


def test_an_option_of_another_method_is_refused(tmp_path):
    assert "--k does not apply" in run("train", "-o", tmp_path / "m", "--k", 3, status=2).stderr


def test_the_onnx_graph_and_the_trainer_agree_with_transformers(tiny_encoder):
    import torch
    from transformers import AutoModel

    from wsdtag.model.session import EncoderSession
    from wsdtag.training.encoder import Encoder
    from wsdtag.training.graph import build_graph

    encoder = Encoder(str(tiny_encoder), torch.float32, layers=None, trained_layers=None)
    pieces = torch.tensor([[101, 1996, 3321, 102]])
    expected = AutoModel.from_pretrained(tiny_encoder).eval()(pieces).last_hidden_state.detach()
    packed = encoder(pieces.repeat(1, 2), torch.zeros(1, 8).long(), torch.arange(8)[None] % 4)
    np.testing.assert_allclose(packed.detach()[:, 4:], expected, atol=1e-4)
    tokenizer = encoder.cutter.tokenizer.to_str().encode()
    session = EncoderSession(build_graph(encoder, None, None), tokenizer, 96)
    np.testing.assert_allclose(session.encode([["the", "bass"]]), expected[0, 1:3], atol=1e-4)


def test_a_corpus_adverb_is_not_free_to_be_a_determiner():
    from wsdtag.corpora.labelled import LabelledDocument, LabelledSentence
    from wsdtag.corpora.treebank import narrow_tags

    sentence = LabelledSentence(["shrilly", "all"], tags=dict.fromkeys((0, 1), ("ADV", "DET")))
    treebank = LabelledSentence(["all", "all"], tags=dict.fromkeys((0, 1), ("DET",)))
    narrow_tags([LabelledDocument("", [sentence])], [LabelledDocument("", [treebank])])
    assert sentence.tags == {0: ("ADV",), 1: ("DET",)}


@needs_data
def test_semcors_auxiliaries_and_pronouns_are_labelled_too():
    """Else the encoder learns that "was" is always a copula and "He" a name."""
    from wsdtag.corpora.semcor import read_semcor

    tagged = {
        (sentence.words[token], tags[-1])
        for sentence in read_semcor()[0].sentences
        for token, tags in sentence.tags.items()
    }
    assert {("was", "AUX"), ("was", "COPULA"), ("did", "AUX"), ("He", "PRON")} <= tagged


@pytest.mark.parametrize(
    ("defined", "word", "meant"),
    [
        ("longbow%1:06:00::", "bow", "bow%1:06:01::"),  # its hypernym
        ("ante%1:21:00::", "poker", "poker%1:04:00::"),  # its topic
        ("ante%1:21:00::", "the", None),
        ("ante%1:21:00::", "makes", None),  # no link to any of its senses
    ],
)
def test_a_word_in_a_definition_takes_the_linked_sense(definitions, tagger, defined, word, meant):
    def synset(key):
        return key and tagger.lexicon.sense_synset[tagger.lexicon.find_key(key)]

    words, _, mentions = definitions.of(synset(defined))
    found = {words[tokens[0]]: mentioned for mentioned, tokens in mentions}
    assert word in words and found.get(word) == synset(meant)


@pytest.fixture(scope="module")
def definitions(tagger):
    from wsdtag.corpora.definitions import Definitions

    return Definitions(tagger.lexicon)


def test_a_words_other_readings_are_its_rivals(tagger):
    from wsdtag.corpora.labelled import Instance, LabelledSentence
    from wsdtag.text.forms import Forms
    from wsdtag.training.batches import add_rivals, flatten

    lexicon = tagger.lexicon
    sentence = LabelledSentence(["men"], [Instance((0,), "man", "NOUN", ("man%1:18:00::",))])
    text = flatten([sentence], lexicon, natural=True)
    add_rivals([text], Forms(lexicon))
    assert list(map(lexicon.key, text.choices[0].rivals)) == ["men%1:14:00::"]
