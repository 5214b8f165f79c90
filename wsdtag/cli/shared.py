"""Options and output that several commands have."""

import signal
import sys
from collections.abc import Iterable, Sequence
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

if TYPE_CHECKING:
    from wsdtag.inspection import SenseReport

Model = Annotated[
    str | None,
    typer.Option(
        metavar="DIR|first-sense|mfs|lesk",
        help="A trained model's folder, or a method that needs none. Default: the shipped model.",
    ),
]
Examples = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="A table of example sentences that teach senses."),
]
OnlyTaught = Annotated[
    bool,
    typer.Option("--only-taught", help="Give the lemmas in --examples only the taught senses."),
]
Without = Annotated[
    list[str] | None, typer.Option(metavar="SENSE", help="Remove a sense's prototype. Repeatable.")
]
Pos = Annotated[
    Literal["NOUN", "VERB", "ADJ", "ADV"],
    typer.Option(case_sensitive=False, help="Part of speech."),
]


def _check_encoding(name: str) -> str:
    try:
        "a".encode(name)
    except (LookupError, UnicodeError):
        raise typer.BadParameter(f"'{name}' is not an encoding. Try cp1252.") from None
    return name


Encoding = Annotated[
    str, typer.Option(metavar="NAME", help="Of the input.", callback=_check_encoding)
]


def paired(first: Path | None, second: Path | None, names: str) -> tuple[Path, Path] | None:
    if first is None and second is None:
        return None
    if first is None or second is None:
        raise typer.BadParameter(f"{names} go together.")
    return first, second


def survive_closed_sockets() -> None:
    """Commands that use the network must not die when a peer hangs up."""
    if hasattr(signal, "SIGPIPE"):
        signal.signal(signal.SIGPIPE, signal.SIG_IGN)


def show_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A table on a terminal, and TSV into a pipe."""
    if not sys.stdout.isatty():
        from wsdtag.formats.tsv import format_rows

        sys.stdout.write(format_rows([header, *rows]))
        return
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD)
    for name in header:
        table.add_column(Text(name), overflow="fold")
    for row in rows:
        table.add_row(*(Text(str(cell)) for cell in row))  # Text, so that no cell is read as markup
    Console().print(table)


def show_senses(reports: Sequence["SenseReport"]) -> None:
    """An indented list on a terminal, and TSV into a pipe."""
    ranked = reports[0].probability is not None
    if not sys.stdout.isatty():
        header = ["lemma", "pos", "sense", "synset", "count", "definition"]
        header += ["start", "probability", "evidence"] if ranked else ["supports"]
        rows = (
            [*entry[:2], sense.key, sense.synset, count, sense.definition]
            + ([start, probability] if ranked else [])
            + [" | ".join(evidence)]
            for entry, sense, count, evidence, probability, start in reports
        )
        show_table(header, rows)
        return
    from rich.console import Console
    from rich.padding import Padding
    from rich.text import Text

    console = Console()
    for (entry, start), group in groupby(reports, lambda report: (report.entry, report.start)):
        place = f", at character {start}" if ranked else ""
        console.print(Text(f"{entry.lemma} {entry.pos}{place}", "bold underline"))
        for _, sense, count, evidence, probability, _ in group:
            odds = "" if probability is None else f"{probability:6.1%}  "
            console.print(
                Text.assemble((odds + sense.key, "bold"), f"  {sense.synset}  seen {count}")
            )
            for line, style in ((sense.definition, ""), *((line, "dim") for line in evidence)):
                console.print(Padding(Text(line, style), (0, 0, 0, 4), expand=False))
        console.print()
