"""wsdtag annotate"""

import gc
import os
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

from wsdtag.cli.shared import Encoding, Examples, Model, OnlyTaught, Without, survive_closed_sockets
from wsdtag.errors import require_extra
from wsdtag.jobs.options import Options


def annotate(
    paths: Annotated[
        list[str] | None, Argument(metavar="[PATH]...", help="Files or folders. Default: stdin.")
    ] = None,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="Default: stdout.")
    ] = None,
    input_format: Annotated[
        Literal["text", "lines", "raganato", "conllu", "jsonl"] | None,
        Option("--from", help="Default: by extension or content."),
    ] = None,
    output_format: Annotated[
        Literal["tsv", "key", "jsonl", "conllu", "html"] | None,
        Option("--format", help="Default: by -o's extension; else key for Raganato XML, or tsv."),
    ] = None,
    model: Model = None,
    top: Annotated[int, Option(min=1, metavar="N", help="Give the N best senses.")] = 1,
    min_confidence: Annotated[
        float, Option(min=0, max=1, metavar="P", help="Leave out answers less sure than this.")
    ] = 0.0,
    word: Annotated[
        list[str] | None,
        Option(metavar="LEMMA", help="Keep only this lemma and its multiwords. Repeatable."),
    ] = None,
    concordance: Annotated[
        bool, Option("--concordance", help="Add each word's left and right context.")
    ] = False,
    examples: Examples = None,
    only_taught: OnlyTaught = False,
    without: Without = None,
    encoding: Encoding = "utf-8",
    threads: Annotated[
        int | None, Option(min=1, metavar="N", help="Default: the cores this process may use.")
    ] = None,
    output_dir: Annotated[
        Path | None, Option(metavar="DIR", help="One output per input; a rerun skips what is done.")
    ] = None,
    cluster: Annotated[
        str | None, Option(metavar="ADDRESS", help="Run the --output-dir job on a Dask scheduler.")
    ] = None,
) -> None:
    """Tag each content word with its WordNet 3.0 sense."""
    paths = paths or ["-"]
    for wrong, problem in (
        (output and output_dir, "give -o or --output-dir, not both."),
        (cluster and not output_dir, "--cluster needs --output-dir."),
        (only_taught and not examples, "--only-taught needs --examples."),
        (output_dir and "-" in paths, "--output-dir needs files or folders, not stdin."),
        (paths.count("-") > 1, "stdin can be read only once."),
    ):
        if wrong:
            raise typer.BadParameter(problem)
    options = Options(
        model, examples, only_taught, tuple(without or ()), top, min_confidence,
        tuple(word or ()), concordance, input_format, output_format, encoding,
    )  # fmt: skip
    _tune_interpreter()
    if output_dir:
        _into_folder(paths, options, output_dir, threads, cluster)
    else:
        _into_stream(paths, options, output, threads)


def _tune_interpreter() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy's pool would only slow the start
    sys.setswitchinterval(0.0005)  # a thread whose window is encoded soon gets to start the next
    gc.set_threshold(200_000)  # tagging makes many objects and no cycles


def _into_stream(
    paths: list[str], options: Options, path: Path | None, threads: int | None
) -> None:
    from wsdtag.formats.destination import open_output, refuse_to_replace
    from wsdtag.formats.inputs import find_sources, identify, refuse_shared_ids
    from wsdtag.jobs.stream import Annotator
    from wsdtag.parallel import Workers

    sources = find_sources(paths, options.encoding)
    others = [options.examples] if options.examples else []
    refuse_to_replace(path, [source.path for source in sources] + others)
    # The model loads before stdin is looked at, while the program that feeds it is starting.
    annotator = Annotator(replace(options, output_format=options.format_for(set(), path)))
    inputs = [identify(source, options.input_format) for source in sources]
    refuse_shared_ids(inputs)
    kind = options.format_for({item.format for item in inputs}, path)
    with open_output(path) as output, Workers(threads) as workers:
        annotator.write(inputs, kind, output, workers)


def _into_folder(
    paths: list[str], options: Options, folder: Path, threads: int | None, cluster: str | None
) -> None:
    from wsdtag.formats.inputs import find_sources
    from wsdtag.jobs.corpus import Runner, annotate_corpus, run_locally

    if any(Path(path).resolve() == folder.resolve() for path in paths):
        raise typer.BadParameter("--output-dir must not be an input folder. One inside it will do.")
    run: Runner = partial(run_locally, threads)
    if cluster:
        require_extra("cluster", "distributed")
        from wsdtag.jobs.cluster import run_on_cluster

        survive_closed_sockets()
        run = partial(run_on_cluster, cluster)
    annotate_corpus(paths, find_sources(paths, options.encoding, folder), options, folder, run)
