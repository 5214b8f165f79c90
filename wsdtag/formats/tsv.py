"""The TSV output, and reading its answers back for scoring."""

import csv
import io
from collections.abc import Iterable, Sequence

from wsdtag.document import Passage, Sentence, Word
from wsdtag.formats.keys import Keys
from wsdtag.formats.source import Source
from wsdtag.formats.writer import Writer

COLUMNS = Word._fields[:12]
CONTEXT_TOKENS = 12
_FORMULA_SIGNS = frozenset("=+-@\t\r")


def restore(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and cell[1:2] in _FORMULA_SIGNS else cell


def format_rows(rows: Iterable[Sequence[object]]) -> str:
    """A leading apostrophe keeps a spreadsheet from running a cell as a formula."""
    buffer = io.StringIO()
    csv.writer(buffer, csv.excel_tab, lineterminator="\n").writerows(
        [f"'{cell}" if type(cell) is str and cell[:1] in _FORMULA_SIGNS else cell for cell in row]
        for row in rows
    )
    return buffer.getvalue()


def concordance(sentence: Sentence, word: Word) -> tuple[str, str]:
    """The text on each side of a word, within its sentence."""
    first = max(word.tokens[0] - CONTEXT_TOKENS, 0)
    last = min(word.tokens[-1] + CONTEXT_TOKENS, len(sentence.tokens) - 1)
    start, end = sentence.starts[first], sentence.starts[last] + len(sentence.tokens[last])
    left = sentence.text[start - sentence.start : word.start - sentence.start]
    right = sentence.text[word.end - sentence.start : end - sentence.start]
    return " ".join(left.split()), " ".join(right.split())


class TsvWriter(Writer):
    def opening(self) -> str:
        context = ("left", "right") if self.layout.concordance else ()
        ranked = ("alternatives",) if self.layout.alternatives else ()
        return format_rows([(*COLUMNS, *context, *ranked)])

    def render(self, passage: Passage) -> str:
        return format_rows(
            self._row(sentence, word) for sentence in passage.sentences for word in sentence.words
        )

    def _row(self, sentence: Sentence, word: Word) -> Sequence[object]:
        row: tuple[object, ...] = word[: len(COLUMNS)]
        if self.layout.concordance:
            row += concordance(sentence, word)
        if self.layout.alternatives:
            row += (" ".join(f"{other.sense}={other.confidence}" for other in word.alternatives),)
        return row


def is_header(line: str) -> bool:
    return {"id", "sense"} <= {name.strip('"') for name in line.split("\t")}


def read_tsv_answers(source: Source, lines: Iterable[tuple[int, str]]) -> Keys:
    answers: Keys = {}
    rows = csv.DictReader((f"{line}\n" for _, line in lines), dialect=csv.excel_tab)
    try:
        for row in rows:
            if not any(row.values()):
                continue
            if not row["id"] or not row["sense"]:
                raise csv.Error("the row has no id or no sense")
            senses = answers.setdefault(restore(row["id"]), [])
            if restore(row["sense"]) not in senses:
                senses.append(restore(row["sense"]))
    except csv.Error as error:
        raise source.error(rows.line_num, f"{error}. Repair it, or annotate again.") from None
    return answers
