"""What the benchmark scripts share."""

import argparse
import gzip
import subprocess
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

WSDTAG = [sys.executable, "-m", "wsdtag"]


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the data folder that docs/results.md describes")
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
