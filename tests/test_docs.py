"""The README's and the docs' examples, run page by page.

`sh` and `python` blocks must succeed, and a `console` block must show what its command prints.
`bash` blocks install, train at length or start servers, and are not run.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import ROOT, SAMPLES

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(sh|python|console)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def without_decimals(text):
    """The last digits of a confidence vary with the CPU."""
    return re.sub(r"(?<=\s)\d+\.\d+", "#", text).split()


@pytest.mark.parametrize(
    "page", [p for p in PAGES if BLOCK.search(p.read_text())], ids=lambda p: p.name
)
def test_examples(page, tmp_path, request):
    if re.search(
        r"^wsdtag train", "".join(code for _, code in BLOCK.findall(page.read_text())), re.MULTILINE
    ):
        request.getfixturevalue("wordnet")
    (tmp_path / "samples").symlink_to(SAMPLES)
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for kind, code in BLOCK.findall(page.read_text()):
        expected = None
        if kind == "console":
            code, expected = code.removeprefix("$ ").split("\n", 1)
        runner = [sys.executable, "-c"] if kind == "python" else ["bash", "-eo", "pipefail", "-c"]
        done = subprocess.run(
            [*runner, code], cwd=tmp_path, env=env, capture_output=True, text=True
        )
        assert done.returncode == 0, f"{code}\n{done.stderr}"
        assert expected is None or without_decimals(done.stdout) == without_decimals(expected)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
