"""The entry point."""

import io
import os
import signal
import sys
from typing import Annotated

import typer

from wsdtag import __version__
from wsdtag.cli import corpus
from wsdtag.cli.annotate import annotate
from wsdtag.cli.explain import explain
from wsdtag.cli.plot import plot
from wsdtag.cli.score import score
from wsdtag.cli.senses import senses
from wsdtag.cli.train import train
from wsdtag.errors import WsdtagError
from wsdtag.progress import say

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
for command in (annotate, score, train, senses, explain, plot):
    app.command()(command)
app.add_typer(corpus.app, name="corpus")


def _show_version(wanted: bool) -> None:
    if wanted:
        from wsdtag.model.folder import ModelFolder, shipped_path

        print(f"wsdtag {__version__}, model {ModelFolder(shipped_path()).name}")
        raise typer.Exit


@app.callback()
def wsdtag(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_show_version, is_eager=True, help="Name the package and model."
        ),
    ] = False,
) -> None:
    """Tag each content word of English text with its WordNet 3.0 sense."""


def main() -> None:
    if hasattr(signal, "SIGPIPE"):
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # so that `| head` ends it quietly
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # removes partial files
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    status = _run()
    sys.stderr.flush()
    os._exit(status)  # freeing the model would take an eighth of a short run


def _run() -> int:
    try:
        try:
            app(prog_name="wsdtag")
        finally:
            sys.stdout.flush()
    except SystemExit as ending:
        return int(ending.code or 0)
    except WsdtagError as error:
        say(f"error: {error}")
        return 1
    except OSError as error:
        place = error.filename or "the output"
        say(f"error: {place}: {error.strerror or error}. Check the path, access and free space.")
        return 1
    return 0
