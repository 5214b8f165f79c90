"""What the benchmark scripts share."""

import argparse
import gzip
import json
import os
import random
import re
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from pathlib import Path

WSDTAG = [sys.executable, "-m", "wsdtag"]


def arguments(description: str | None, *, data: bool = True) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    if data:
        parser.add_argument(
            "data", type=Path, help="the data folder that docs/development.md describes"
        )
    return parser


def dataset(data: Path, name: str) -> tuple[Path, Path]:
    return data / "raganato" / f"{name}.data.xml", data / "raganato" / f"{name}.gold.key.txt"


def wsdtag(*args: object, text: str = "") -> str:
    """Run the real command, and return its output."""
    command = [*WSDTAG, *map(str, args)]
    return subprocess.run(
        command, input=text.encode(), stdout=subprocess.PIPE, check=True
    ).stdout.decode()


def read_gzip(path: Path) -> str:
    return gzip.decompress(path.read_bytes()).decode()


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """As Markdown, ready for the docs."""
    for row in (header, ["---"] * len(header), *rows):
        cells = (f"{cell:,.1f}" if isinstance(cell, float) else str(cell) for cell in row)
        print(f"| {' | '.join(cells)} |", flush=True)
    print()


def f1(keys: Path, answers: str) -> float:
    return json.loads(wsdtag("score", keys, "--json", text=answers))["f1"]


def timed(command: Sequence[object]) -> tuple[float, float]:
    """A command's seconds from start to exit, and its peak memory in MB. Its output is dropped."""
    started = time.perf_counter()
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"failed: {command}")
    return time.perf_counter() - started, usage.ru_maxrss * 1024 / 1e6


def plain_text(data: Path, words: int) -> str:
    """Paragraphs drawn from all the unlabelled text, with ordinary spacing."""
    paragraphs = []
    for path in sorted((data / "unlabelled").glob("*.gz")):
        paragraphs += re.findall(r"(?:.+\n){1,8}", read_gzip(path))
    random.Random(0).shuffle(paragraphs)
    chosen = []
    while words > 0:
        tokens = re.sub(r" (?=[,.;:!?)]|'|n't)", "", paragraphs.pop()).split()[:words]
        chosen.append(" ".join(tokens))
        words -= len(tokens)
    return "\n\n".join(chosen) + "\n"


def nltk_lesk(xml: Path, keys: Path) -> tuple[float, float]:
    """The F1 and the seconds, from start to exit, of NLTK's Lesk."""
    started = time.perf_counter()
    command = [sys.executable, str(Path(__file__).with_name("nltk_lesk.py")), str(xml)]
    answers = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    seconds = time.perf_counter() - started
    return f1(keys, answers), seconds


def words_in(xml: Path) -> int:
    return len(re.findall(r">[^<>]*\w[^<>]*</", xml.read_text()))
