"""`wsdtag annotate`, as its users run it."""

import gzip
import io
import json
import os
import shutil
import signal
import subprocess
import sys

import conllu
import pandas as pd
import pytest
from conftest import COMMAND, KEYS, ROOT, SAMPLES, XML, annotate, f1_of, run, write

RIVER = SAMPLES / "river.txt"
SENTENCE = "She sat on the bank of the river."
COLUMNS = "doc id start end text lemma pos sense synset confidence source definition"


def records(output):
    return [json.loads(line) for line in output.splitlines()]


def test_a_sentence_from_stdin_with_no_home_and_no_nltk_data(tmp_path):
    bare = {"HOME": str(tmp_path / "none"), "PYTHONPATH": os.environ.get("PYTHONPATH", "")}
    done = run("annotate", stdin=SENTENCE, env=bare | {"LC_ALL": "C"})
    header, _, bank, river = (line.split("\t") for line in done.stdout.splitlines())
    assert header == COLUMNS.split() and done.stderr == ""
    assert " ".join(bank[:8]) == "stdin d000.s000.t001 15 19 bank bank NOUN bank%1:17:01::"
    assert (bank[8], bank[10], river[9:11]) == ("bank.n.01", "model", ["1.0", "only"])
    assert not (tmp_path / "none").exists()


@pytest.mark.parametrize(
    ("args", "absent"),
    [
        (["annotate", RIVER], {"torch", "transformers", "nltk", "sklearn"}),
        (["score", KEYS, KEYS], {"onnxruntime", "numpy"}),
        (["--help"], {"onnxruntime", "numpy"}),
        (["--version"], {"onnxruntime", "numpy"}),
    ],
)
def test_commands_import_only_what_they_need(args, absent):
    log = run(*args, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "typer" in imported and imported.isdisjoint(absent)


def test_raganato_gives_keys_that_beat_the_first_sense():
    assert run("annotate", XML).stdout.split()[0::2] == KEYS.read_text().split()[0::2]
    assert f1_of(ROOT / "export", XML, KEYS) > f1_of("first-sense", XML, KEYS) + 15
    assert run("annotate", stdin=XML.read_bytes()).stdout == run("annotate", XML).stdout


def test_an_instance_is_tried_under_other_parts_of_speech_then_reported():
    xml = """<corpus><text id="d"><sentence id="s">
        <instance id="a" lemma="river" pos="VERB">river</instance>
        <instance id="b" lemma="blorp" pos="NOUN">blorp</instance></sentence></text></corpus>"""
    done = run("annotate", stdin=xml)
    assert done.stdout == "a river%1:17:00::\n" and "b: no answer" in done.stderr


def test_empty_input_is_no_error():
    assert run("annotate").stdout == COLUMNS.replace(" ", "\t") + "\n"


@pytest.mark.parametrize(
    ("name", "save", "options"),
    [
        ("crlf.txt", lambda text: text.replace("\n", "\r\n").encode(), []),
        ("bom.txt", lambda text: text.encode("utf-8-sig"), []),
        ("wide.txt", lambda text: text.replace("\n", "\r\n").encode("utf-16"), []),
        ("packed.txt.gz", lambda text: gzip.compress(text.encode()), []),
        ("old.txt", lambda text: text.encode("cp1252"), ["--encoding", "cp1252"]),
    ],
)
def test_files_as_saved_give_the_same_rows(tmp_path, tagger, name, save, options):
    text = RIVER.read_text() + "We met at a café."
    rows = annotate(write(tmp_path / name, save(text)), *options)
    found = [(int(row["start"]), row["text"], row["sense"]) for row in rows]
    assert found == [(word.start, word.text, word.sense) for word in tagger.annotate(text)]


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("old.txt", b"one\ntwo caf\xe9 three", ["line 2", "--encoding", "plain text"]),
        ("a.pdf", b"%PDF-1.4\n%\xe2\xe3\xcf\xd3", ["line 2", "plain text"]),
        ("wide.txt", "no mark".encode("utf-16-le"), ["line 1", "--encoding"]),
        ("cut.xml", XML.read_bytes()[:700], ["line 1", "cut off"]),
        ("other.xml", b"<html><p>hi</p></html>", ["line 1", "--from text"]),
        ("entity.xml", b'<!DOCTYPE corpus [<!ENTITY a "b">]><corpus/>', ["never expanded"]),
        ("dtd.xml", b'<!DOCTYPE corpus SYSTEM "local.dtd"><corpus/>', ["never expanded"]),
        ("a.jsonl", b'{"text": "ok"}\n{"body": "x"}', ["line 2", '"text"']),
        ("b.jsonl", b'{"text": "ok"', ["line 1", "not JSON"]),
        ("a.conllu", b"# text = a\n1\ta\ta", ["line 2", "columns"]),
        ("a.txt.gz", gzip.compress(b"a dog " * 99)[:-9], ["gzip"]),
        ("blob.txt", b"a" * 1_100_000, ["line 1", "1,000,000"]),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_gets_one_message_and_leaves_the_old_output(tmp_path, name, content, expected):
    output = write(tmp_path / "out.tsv", "old")
    done = run("annotate", write(tmp_path / name, content), "-o", output, status=1)
    assert all(part in done.stderr for part in (name, *expected)), done.stderr
    assert done.stderr.count("\n") == 1 and output.read_text() == "old"
    assert len(list(tmp_path.iterdir())) == 2


def test_a_missing_file_stops_the_run_before_any_output():
    done = run("annotate", RIVER, "nowhere.txt", status=1)
    assert done.stdout == "" and "nowhere.txt: no such file" in done.stderr


@pytest.mark.parametrize(
    "args", [["--top", 0], ["--format", "pdf"], ["--encoding", "nope"], ["--cluster", "x"]]
)
def test_bad_usage(args):
    assert run("annotate", *args, status=2).stdout == ""


def test_output_never_replaces_an_input(tmp_path):
    text = write(tmp_path / "a.txt", SENTENCE)
    (tmp_path / "link.txt").symlink_to(text)
    assert "also an input" in run("annotate", text, "-o", tmp_path / "link.txt", status=1).stderr
    assert text.read_text() == SENTENCE


def test_inputs_that_share_ids_are_refused(tmp_path):
    done = run("annotate", XML, shutil.copy(XML, tmp_path), status=1)
    assert done.stdout == "" and "--output-dir" in done.stderr


@pytest.mark.parametrize("name", ["encoder.onnx", "prototypes.safetensors", "manifest.json"])
def test_a_damaged_model_is_named(tmp_path, name):
    for path in (ROOT / "export").iterdir():
        if path.name == name:
            write(tmp_path / name, path.read_bytes()[:500])
        else:
            (tmp_path / path.name).symlink_to(path)
    done = run("annotate", "--model", tmp_path, stdin=SENTENCE, status=1)
    assert name in done.stderr and "wsdtag train" in done.stderr and done.stdout == ""


def test_a_model_from_a_later_release_asks_for_an_upgrade(tmp_path):
    write(tmp_path / "manifest.json", '{"format_version": 99}')
    assert "Upgrade" in run("annotate", "--model", tmp_path, status=1).stderr


def test_answers_depend_on_neither_threads_nor_other_documents(tmp_path):
    long = write(tmp_path / "b.txt", RIVER.read_text() * 20)
    write(tmp_path / "a.txt", "The bank failed.")
    write(tmp_path / "notes.docx", "")
    write(tmp_path / "a.gold.key.txt", "")
    done = run("annotate", tmp_path, "--threads", 3)
    assert "skipped 2 of 4" in done.stderr

    def answers(output):
        return [line.split("\t")[2:] for line in output.splitlines() if "b.txt" in line]

    assert answers(done.stdout) == answers(run("annotate", long, "--threads", 1).stdout)


def test_json_lines_gives_one_object_for_each_record():
    lines = '{"id": 7, "text": "Geese fly. Dogs bark."}\n\n{"text": ""}\n'
    lines += '{"text": "a \\ud83d\\u2028dog"}'
    output = run("annotate", "--from", "jsonl", "--format", "jsonl", "--top", 2, stdin=lines).stdout
    first, empty, odd = records(output)
    assert (first["doc"], first["start"], first["end"]) == ("7", 0, 21)
    assert first["tokens"][0] == {
        "text": "Geese",
        "start": 0,
        "end": 5,
        "lemma": "goose",
        "pos": "NOUN",
    }
    goose = first["senses"][0]
    assert (goose["offset"], goose["supersense"], goose["spans"]) == (
        "01855672-n",
        "noun.animal",
        [[0, 5]],
    )
    assert goose["alternatives"][0]["confidence"] <= goose["confidence"]
    assert (empty["doc"], empty["tokens"], empty["senses"]) == ("stdin:3", [], [])
    assert odd["text"] == "a \ud83d\u2028dog"


def test_conllu_is_read_by_the_conllu_package_and_passes_through(tmp_path):
    path = tmp_path / "river.conllu"
    run("annotate", RIVER, "-o", path)
    sentences = conllu.parse(path.read_text())
    assert sentences[0][4]["misc"] == {"SenseKey": "bank%1:17:01::", "Synset": "bank.n.01"}
    assert sentences[3][3]["misc"]["MWELemma"] == "turn_down"
    original = (
        "# sent_id = x\n# odd comment\n1-2\tGeese're\t_\t_\t_\t_\t_\t_\t_\t_\n"
        "1\tGeese\tgoose\tNOUN\tNNS\tNumber=Plur\t3\tnsubj\t3:nsubj\tA=b|SenseKey=old\n"
        "2\t're\tbe\tAUX\t_\t_\t3\taux\t_\t_\n3\tblorping\t_\t_\t_\t_\t0\troot\t_\tX\n"
        "3.1\tfly\tfly\tVERB\t_\t_\t_\t_\t_\t_\n\n"
    )
    output = run("annotate", "--from", "conllu", "--format", "conllu", stdin=original).stdout
    assert output == original.replace("SenseKey=old", "SenseKey=goose%1:05:00::|Synset=goose.n.01")


def test_pandas_reads_the_tsv_and_no_cell_is_a_formula():
    record = json.dumps({"id": "=cmd", "text": '+ "null" is a null value - so'})
    options = ["--from", "jsonl", "--word", "null", "--concordance"]
    output = run("annotate", *options, stdin=record).stdout
    last = pd.read_csv(io.StringIO(output), sep="\t", keep_default_na=False).iloc[-1]
    assert (last.doc, last.lemma, last.left, last.right) == (
        "'=cmd",
        "null",
        '\'+ "null" is a',
        "value - so",
    )


def test_word_top_and_min_confidence():
    rows = annotate(RIVER, "--word", "bank", "--word", "Turn", "--top", 3)
    assert [row["lemma"] for row in rows] == ["bank", "bank", "turn_down"]
    assert all(len(row["alternatives"].split()) == 2 for row in rows)
    sure = [row for row in annotate(RIVER) if float(row["confidence"]) >= 0.9]
    assert annotate(RIVER, "--min-confidence", 0.9) == sure != []


def hear_ctrl_c():
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # a background job inherits it ignored


@pytest.fixture
def live():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [*COMMAND, "annotate", "--from", "lines", "--format", "jsonl"]
    with subprocess.Popen(
        command, text=True, bufsize=1, preexec_fn=hear_ctrl_c, **pipes
    ) as process:
        for number, line in enumerate([SENTENCE, "", "A dog."], 1):
            print(line, file=process.stdin)
            assert json.loads(process.stdout.readline())["doc"] == f"stdin:{number}"
        yield process


def test_a_live_pipe_is_answered_line_by_line_and_ends_on_ctrl_c(live):
    live.send_signal(signal.SIGINT)
    assert live.wait(20) == 130 and "Traceback" not in live.stderr.read()


def test_a_closed_pipe_ends_the_run_quietly(live):
    live.stdout.close()
    print(SENTENCE, file=live.stdin)
    assert live.wait(20) == -signal.SIGPIPE and live.stderr.read() == ""


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_stdout_on_a_full_disk():
    with open("/dev/full", "w") as full:
        done = subprocess.run([*COMMAND, "annotate", RIVER], stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 1 and done.stderr.count(b"\n") == 1 and b"space" in done.stderr
