import json

import pytest
from conftest import DATA, KEYS, ROOT, XML, f1_of, needs_data, run, table, write

ALL = DATA / "raganato/ALL.data.xml", DATA / "raganato/ALL.gold.key.txt"
GOLD = "a x%1:01:: x%1:02::\nb y%2:01::\nc z%5:01::\nd w%3:01::\n"


@pytest.fixture
def gold(tmp_path):
    return write(tmp_path / "gold.key", GOLD)


def test_the_official_arithmetic(gold):
    # a earns 1, b earns 1/2 over two lines, c earns 0, d is unanswered and q is unknown.
    answers = "\ufeffa\tx%1:02::\r\n\r\nb y%2:01:: y%2:01::\nb y%2:09::\nc z%5:09::\nq k%1:01::"
    done = run("score", gold, stdin=answers)
    assert done.stdout == "P=\t50.0%\nR=\t37.5%\nF1=\t42.9%\n"
    assert "unanswered, such as d" in done.stderr and "ignored, such as q" in done.stderr
    assert json.loads(run("score", gold, "--json", stdin=answers).stdout)["f1"] == pytest.approx(
        300 / 7
    )


def test_halves_round_up(tmp_path):
    keys = write(tmp_path / "gold.key", "".join(f"i{n} s\n" for n in range(16)))
    assert "R=\t6.3%" in run("score", keys, stdin="i0 s").stdout


@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        ("e x%1:01::", "no id in stdin"),
        ("a p%1:01::\nb q%1:01::", "wrong gold file"),
        ("a x%1:01::\nb\n", "stdin, line 2"),
        ("", "no answers"),
    ],
)
def test_files_that_do_not_belong_together(gold, answers, cause):
    done = run("score", gold, stdin=answers, status=1)
    assert cause in done.stderr and done.stdout == ""


def test_tsv_scores_as_keys_do():
    tsv, keys = (run("annotate", XML, "--format", kind).stdout for kind in ("tsv", "key"))
    assert run("score", KEYS, stdin=tsv).stdout == run("score", KEYS, stdin=keys).stdout


def test_breakdowns(gold, tmp_path):
    def groups(*options):
        rows = table(run("score", gold, *options, stdin="a x%1:01::\nc z%5:01::").stdout)
        return {
            row["group"]: (row["recall"], row["instances"]) for row in rows if row["group"] != "all"
        }

    assert groups("--by", "pos") == {
        "NOUN": ("100.0", "1"),
        "VERB": ("0.0", "1"),
        "ADJ": ("50.0", "2"),
    }
    train = write(
        tmp_path / "train.key", "t x%1:02::\n" + "".join(f"u{n} y%2:07::\n" for n in range(11))
    )
    by_word = groups("--by", "word-frequency", "--train-keys", train, "--plot", tmp_path / "f.svg")
    assert by_word == {"0": ("50.0", "2"), "1-10": ("100.0", "1"), "11-50": ("0.0", "1")}
    assert groups("--by", "sense-frequency", "--train-keys", train)["0"] == ("33.3", "3")
    assert "<svg" in (tmp_path / "f.svg").read_text()


def test_systems_are_compared_and_their_differences_listed(tmp_path):
    first = tmp_path / "first.key"
    run("annotate", XML, "--model", "first-sense", "-o", first)
    _, same, worse = table(run("score", KEYS, KEYS, KEYS, first).stdout)
    assert (same["difference"], same["p"]) == ("0.0", "1.0")
    assert float(worse["difference_high"]) < 0 and float(worse["p"]) < 0.05
    assert float(worse["low"]) < float(worse["f1"]) < float(worse["high"])
    rows = table(run("score", KEYS, KEYS, first, "--diff", XML).stdout)
    crane = next(row for row in rows if "*crane*" in row["sentence"])
    assert crane["gold definition"].startswith("lifts") and crane[f"{first} right"] == "no"


@needs_data
@pytest.mark.parametrize(("system", "f1"), [("metricwsd", "75.3"), ("glossbert", "76.9")])
def test_published_predictions(system, f1):
    output = run("score", ALL[1], DATA / f"predictions/{system}.ALL.key.txt").stdout
    assert output == f"P=\t{f1}%\nR=\t{f1}%\nF1=\t{f1}%\n"


@needs_data
def test_the_benchmark():
    assert f1_of("first-sense", *ALL) == 65.2
    assert f1_of("lesk", *ALL) >= 56
    assert f1_of(ROOT / "export", *ALL) >= 77
