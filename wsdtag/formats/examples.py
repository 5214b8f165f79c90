"""The examples file: a table of sentences that teach senses, perhaps saved by a spreadsheet."""

import csv
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from wsdtag.errors import WsdtagError
from wsdtag.formats.source import Source
from wsdtag.formats.tsv import restore

REQUIRED_COLUMNS = ("lemma", "pos", "sense", "example")
_ADVICE = "Save the table as CSV or tab-separated text in UTF-8 (in Excel: 'CSV UTF-8')."


class ExampleRow(NamedTuple):
    line: int
    lemma: str
    pos: str
    sense: str
    example: str
    definition: str


def read_examples(path: Path, text_column: str = "example") -> list[ExampleRow]:
    """A seeds file is the same table, with a `text_column` of collocations."""
    source = Source(path, advice=_ADVICE)
    lines = [f"{line}\n" for _, line in source.lines()]
    header_line, delimiter, names = _find_header(source, lines, text_column)
    body = lines[header_line:]
    try:
        records = list(_records(source, body, header_line, delimiter, csv.QUOTE_MINIMAL))
    except WsdtagError:
        if delimiter != "\t":
            raise
        # People who type a table with tabs don't double their quotation marks.
        records = list(_records(source, body, header_line, delimiter, csv.QUOTE_NONE))
    rows = []
    for line, cells in records:
        if any(cell.strip() for cell in cells[len(names) :]):
            if names[-1] != "example":
                problem = (
                    f"the row has more cells than the header. Quote each cell with a {delimiter!r}."
                )
                raise source.error(line, problem)
            cells[len(names) - 1 :] = [delimiter.join(cells[len(names) - 1 :])]
        named = {name: restore(" ".join(c.split())) for name, c in zip(names, cells, strict=False)}
        row = ExampleRow(line, *(named.get(name, "") for name in ExampleRow._fields[1:]))
        if any(row[1:]) and tuple(cell.lower() for cell in row[1:5]) != REQUIRED_COLUMNS:
            rows.append(row)  # neither an empty row nor the header of an appended table
    return rows


def _find_header(source: Source, lines: list[str], text_column: str) -> tuple[int, str, list[str]]:
    """The header's line, which a title may precede, with its delimiter and its column names."""
    for number, line in enumerate(lines[:20], 1):
        for delimiter in "\t,;":
            names = [name.strip().strip('"').strip().lower() for name in line.split(delimiter)]
            names = ["example" if name == text_column else name for name in names]
            while names and not names[-1]:
                names.pop()
            if set(REQUIRED_COLUMNS) <= set(names):
                return number, delimiter, names
    raise source.error(
        1, f"the table needs a header with the columns lemma, pos, sense and {text_column}."
    )


def _records(
    source: Source, lines: list[str], skipped: int, delimiter: str, quoting: Literal[0, 3]
) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(
        lines,
        delimiter=delimiter,
        quoting=quoting,
        strict=True,
        skipinitialspace=True,
    )
    line = skipped + 1
    try:
        for cells in reader:
            yield line, cells
            line = skipped + reader.line_num + 1
    except csv.Error as error:
        raise source.error(
            line,
            f"the row cannot be read ({error}). A cell with quotation marks must be in quotes "
            "itself, with its own marks doubled.",
        ) from None
