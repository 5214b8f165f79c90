"""A model made by an earlier release still opens, and gives the answers that it gave."""

import json
import subprocess

import pytest
from conftest import ROOT, XML, annotate, run, write

ANSWERS = ROOT / "tests" / "released"  # <commit>.key.txt: its export/ on the sample, in its day


@pytest.mark.parametrize("answers", sorted(ANSWERS.iterdir()), ids=lambda path: path.name)
def test_a_released_model(tmp_path, answers):
    commit = answers.name.partition(".")[0]
    archive = subprocess.run(["git", "archive", commit, "export"], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip("this copy lacks the git history")
    subprocess.run(["tar", "-x", "-C", tmp_path], input=archive.stdout, check=True)
    model = tmp_path / "export"
    assert json.loads((model / "manifest.json").read_text())["format_version"] == 1
    assert run("annotate", XML, "--model", model).stdout == answers.read_text()

    text = "In New Orleans, Einstein found the river bank and gave up."
    lemmas = [row["lemma"] for row in annotate("--model", model, stdin=text)]
    assert lemmas == ["new_orleans", "einstein", "find", "river", "bank", "give_up"]
    examples = write(tmp_path / "e.tsv", f"lemma\tpos\tsense\texample\nbank\tNOUN\tshore\t{text}\n")
    rows = annotate("--model", model, "--examples", examples, "--word", "bank", stdin=text)
    assert [row["sense"] for row in rows] == ["shore"]
