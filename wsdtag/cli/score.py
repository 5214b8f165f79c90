"""wsdtag score"""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Argument, BadParameter, Option

from wsdtag.cli.shared import show_table
from wsdtag.errors import require_extra
from wsdtag.progress import say

if TYPE_CHECKING:
    from wsdtag.formats.keys import Keys

Row = dict[str, Any]


def score(
    gold: Annotated[str, Argument(metavar="GOLD", help="The gold key file.")],
    predictions: Annotated[
        list[str] | None,
        Argument(metavar="[PREDICTIONS]...", help="Key files or wsdtag's TSV. Default: stdin."),
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print unrounded percentages.")] = False,
    by: Annotated[
        Literal["dataset", "pos", "word-frequency", "sense-frequency"] | None,
        Option(help="Break the score down."),
    ] = None,
    train_keys: Annotated[
        Path | None, Option(metavar="FILE", help="Frequencies for --by. Default: SemCor's.")
    ] = None,
    plot: Annotated[Path | None, Option(metavar="FILE", help="Draw the --by breakdown.")] = None,
    diff: Annotated[
        Path | None, Option(metavar="XML", help="List the instances where predictions differ.")
    ] = None,
) -> None:
    """Score answers against gold keys, as the official scorer does."""
    from wsdtag.formats.source import Source
    from wsdtag.scoring.f1 import check_pairing, read_answers

    names = [gold, *(predictions or ["-"])]
    if names.count("-") > 1:
        raise BadParameter("stdin can be read only once.")
    if (plot or train_keys) and not by:
        raise BadParameter("--plot and --train-keys need --by.")
    if diff and (by or as_json):
        raise BadParameter("--diff goes with neither --by nor --json.")
    gold_source, *sources = (Source(None) if name == "-" else Source(Path(name)) for name in names)
    keys = read_answers(gold_source)
    systems = [(source.name, read_answers(source)) for source in sources]
    for name, answers in systems:
        for warning in check_pairing(keys, gold_source.name, answers, name):
            say(f"warning: {warning}")
    if diff:
        _show_differences(diff, keys, systems)
        return
    groups = {"all": list(keys)}
    if by:
        from wsdtag.scoring.breakdown import group_instances

        groups = group_instances(keys, by, train_keys) | groups
    rows = [row for group, ids in groups.items() for row in _rows(keys, systems, group, ids)]
    if plot and by:
        require_extra("plot", "matplotlib")
        from wsdtag.formats.destination import refuse_to_replace
        from wsdtag.scoring.plots import plot_breakdown

        refuse_to_replace(plot, map(Path, names))
        bars = {
            name: [row["f1"] for row in rows[n :: len(systems)]]
            for n, (name, _) in enumerate(systems)
        }
        plot_breakdown(by, {group: len(ids) for group, ids in groups.items()}, bars, plot)
    _show(rows, len(systems), by, as_json=as_json)


def _rows(gold: "Keys", systems: list[tuple[str, "Keys"]], group: str, ids: list[str]) -> list[Row]:
    from wsdtag.scoring import f1

    rows = [
        {"system": name, "group": group} | f1.score(gold, a, ids)._asdict() for name, a in systems
    ]
    if len(systems) > 1:
        from wsdtag.scoring.bootstrap import compare

        comparisons = compare(gold, [answers for _, answers in systems], ids)
        rows = [row | result._asdict() for row, result in zip(rows, comparisons, strict=True)]
    return rows


def _show(rows: list[Row], systems: int, by: str | None, *, as_json: bool) -> None:
    from wsdtag.scoring.f1 import one_decimal

    if as_json:
        overall = rows[-systems:]
        summary = overall[0] | ({"systems": overall} if systems > 1 else {})
        print(json.dumps(summary | ({"groups": rows[:-systems]} if by else {})))
    elif len(rows) == 1 and not sys.stdout.isatty():
        for label, name in (("P", "precision"), ("R", "recall"), ("F1", "f1")):
            print(f"{label}=\t{one_decimal(rows[0][name])}%")
    else:
        columns = [name for name in rows[0] if by or name != "group"]

        def cell(name: str, value: object) -> object:
            if not isinstance(value, float):
                return value
            return round(value, 4) if name == "p" else float(one_decimal(value))

        show_table(columns, ([cell(name, row[name]) for name in columns] for row in rows))


def _show_differences(xml: Path, gold: "Keys", systems: list[tuple[str, "Keys"]]) -> None:
    from wsdtag.scoring.differences import differences

    header = ["id", "sentence", "gold", "gold definition"]
    header += [f"{name}{part}" for name, _ in systems for part in ("", " right", " definition")]
    show_table(header, list(differences(xml, gold, [answers for _, answers in systems])))
