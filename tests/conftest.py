import csv
import io
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from wsdtag import Tagger

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "samples"
XML, KEYS = SAMPLES / "harbour.data.xml", SAMPLES / "harbour.gold.key.txt"
DATA = ROOT.parent / "shared" / "data"
COMMAND = [sys.executable, "-m", "wsdtag"]

if DATA.is_dir():
    os.environ.setdefault("NLTK_DATA", str(DATA / "nltk_data"))
os.environ.setdefault("OMP_NUM_THREADS", "1")  # tests run side by side
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
needs_data = pytest.mark.skipif(not DATA.is_dir(), reason="the benchmark data is absent")


def run(*args, stdin="", status=0, **options):
    """The real command. No run may end in a traceback."""
    data = stdin if isinstance(stdin, bytes) else stdin.encode()
    done = subprocess.run([*COMMAND, *map(str, args)], input=data, capture_output=True, **options)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr, done.stderr
    assert done.returncode == status, done.stderr
    return done


def table(output):
    return list(csv.DictReader(io.StringIO(output), dialect=csv.excel_tab))


def annotate(*args, **options):
    return table(run("annotate", *args, **options).stdout)


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def lexical_sample(folder, name, examples, lemma="bass"):
    """A Raganato file and its keys from (label, sentence) pairs, each a document of nouns."""
    texts, keys = [], []
    for number, (label, sentence) in enumerate(examples):
        tokens = [
            f'<instance id="d{number}.t" lemma="{lemma}" pos="NOUN">{word}</instance>'
            if word == lemma
            else f'<wf pos="NOUN">{word}</wf>'
            for word in sentence.split()
        ]
        texts.append(f'<text id="d{number}"><sentence>{"".join(tokens)}</sentence></text>')
        keys.append(f"d{number}.t {label}\n")
    xml = write(folder / f"{name}.xml", f"<corpus>{''.join(texts)}</corpus>")
    return xml, write(folder / f"{name}.key", "".join(keys))


@pytest.fixture(scope="session")
def tagger():
    return Tagger()


@pytest.fixture(scope="session")
def wordnet(tmp_path_factory):
    """Training needs NLTK's WordNet, and must not use the developer's own cache."""
    import nltk

    try:
        nltk.corpus.wordnet.ensure_loaded()
    except LookupError:
        pytest.skip("NLTK's WordNet is absent: run 'python -m nltk.downloader wordnet'")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    import torch
    from transformers import BertConfig, BertModel, PreTrainedTokenizerFast

    folder = tmp_path_factory.mktemp("encoder")
    tokenizer = PreTrainedTokenizerFast(
        tokenizer_file=str(ROOT / "export/tokenizer.json"), pad_token="[PAD]"
    )
    tokenizer.save_pretrained(folder)
    torch.manual_seed(0)
    shape = {"hidden_size": 32, "num_attention_heads": 2, "intermediate_size": 64}
    BertModel(BertConfig(num_hidden_layers=1, initializer_range=0.2, **shape)).save_pretrained(
        folder
    )
    return folder


FISH = ["river", "caught", "lake", "fresh", "grilled", "fishing", "boat", "hook"]
MUSIC = ["guitar", "jazz", "band", "plays", "drum", "amplifier", "loud", "solo"]


@pytest.fixture(scope="session")
def bass_corpus(tmp_path_factory):
    """Two senses of "bass" under labels of the user's own: training and test files."""
    import random

    chance, folder = random.Random(0), tmp_path_factory.mktemp("bass")

    def examples(count):
        for number in range(count):
            label, words = ("fish", FISH) if number % 2 else ("music", MUSIC)
            chosen = chance.sample(words, 4)
            yield label, " ".join([*chosen[:2], "bass", *chosen[2:]])

    return lexical_sample(folder, "train", examples(120)), lexical_sample(
        folder, "test", examples(40)
    )


def f1_of(model, xml, keys):
    answers = run("annotate", "--model", model, xml).stdout
    return float(run("score", keys, stdin=answers).stdout.split()[-1].rstrip("%"))
