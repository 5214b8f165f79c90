"""One output per input, in a folder that remembers what is done."""

import dataclasses
import hashlib
import json
import os
import shutil
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from typing import NamedTuple

from wsdtag import __version__
from wsdtag.errors import WsdtagError
from wsdtag.formats.destination import open_output, whole_file
from wsdtag.formats.inputs import identify
from wsdtag.formats.source import Source
from wsdtag.jobs.options import OUTPUT_SUFFIXES, Options
from wsdtag.jobs.stream import Annotator
from wsdtag.methods.loading import model_folder
from wsdtag.parallel import Workers
from wsdtag.progress import progress_bar, say

STATE_FOLDER = ".wsdtag"


class Task(NamedTuple):
    """One input. Its paths are absolute, for workers that run in another folder."""

    source: Source
    folder: Path  # the output folder
    name: Path  # the input's path within it, to which the format adds an extension
    signature: str
    inputs: frozenset[Path] = frozenset()  # those of the run's inputs that lie in the folder


class Outcome(NamedTuple):
    task: Task
    skipped: bool = False
    problem: str = ""


Runner = Callable[[Options, Sequence[Task]], Iterator[Outcome]]


def annotate_corpus(
    paths: Sequence[str], sources: Sequence[Source], options: Options, folder: Path, run: Runner
) -> None:
    """Annotate what is not done yet. A bad file is reported and the rest go on."""
    tasks = _plan(paths, sources, signature(options), folder.resolve())
    scratch = folder / STATE_FOLDER / "partial"
    shutil.rmtree(scratch, ignore_errors=True)  # what a killed run left
    scratch.mkdir(parents=True)
    sizes = {task.name: _size(task.source) for task in tasks}
    tasks.sort(key=lambda task: -sizes[task.name])  # so that no core is left with a long one
    skipped = failed = 0
    with progress_bar("annotating", sum(sizes.values())) as advance:
        for outcome in run(options, tasks):
            advance(sizes[outcome.task.name])
            skipped += outcome.skipped
            if outcome.problem:
                failed += 1
                say(outcome.problem)
    shutil.rmtree(scratch, ignore_errors=True)
    if skipped:
        say(f"{skipped} of {len(tasks)} outputs were up to date")
    if failed:
        raise WsdtagError(f"{failed} of {len(tasks)} files failed. Mend them and run this again.")


def run_locally(threads: int | None, options: Options, tasks: Sequence[Task]) -> Iterator[Outcome]:
    annotator = Annotator(options)
    # These threads read and write; all files share the workers that tag.
    with ThreadPoolExecutor((workers := Workers(threads)).threads + 1) as files, workers:
        try:
            futures = [files.submit(run_task, annotator, task, workers) for task in tasks]
            for future in as_completed(futures):
                yield future.result()
        finally:
            files.shutdown(wait=False, cancel_futures=True)


def run_task(annotator: Annotator, task: Task, workers: Workers) -> Outcome:
    state = task.folder / STATE_FOLDER
    stamp = state / "done" / f"{task.name}.json"
    try:
        expected = {
            "input": _hash(task.source.path),
            "name": task.source.name,
            "run": task.signature,
        }
        recorded = _read_stamp(stamp)
        if earlier := recorded.pop("output", None):
            if recorded == expected and (task.folder / earlier).is_file():
                return Outcome(task, skipped=True)
            stamp.unlink()
        item = identify(task.source, annotator.options.input_format)
        kind = annotator.options.format_for({item.format})
        name = f"{task.name}{OUTPUT_SUFFIXES[kind]}"
        if task.folder / name in task.inputs:
            raise WsdtagError(f"{task.folder / name} is also an input. Use another --output-dir.")
        for path in (task.folder / name, stamp):
            path.parent.mkdir(parents=True, exist_ok=True)
        if earlier == name:  # out of date: if this attempt fails, no old answers must stand
            (task.folder / name).unlink(missing_ok=True)
        with open_output(task.folder / name, state / "partial") as output:
            annotator.write([item], kind, output, workers)
        with whole_file(stamp, state / "partial") as partial:
            partial.write_text(json.dumps(expected | {"output": name}))
    except WsdtagError as error:
        return Outcome(task, problem=str(error))
    except OSError as error:
        place = error.filename or task.source.name
        return Outcome(task, problem=f"{place}: {error.strerror}. Check access and free space.")
    return Outcome(task)


def signature(options: Options) -> str:
    """Changes whenever the same input could give another output."""
    folder = model_folder(options.model)
    settings = dataclasses.asdict(options) | {
        "model": [
            folder.name,
            options.model if options.model and not os.path.isdir(options.model) else "",
        ],
        "examples": options.examples and _hash(options.examples),
        "version": __version__,
    }
    return hashlib.sha256(json.dumps(settings, sort_keys=True).encode()).hexdigest()


def _plan(paths: Sequence[str], sources: Sequence[Source], run: str, folder: Path) -> list[Task]:
    given = [Path(os.path.abspath(path)) for path in paths]
    root = Path(os.path.commonpath([path if path.is_dir() else path.parent for path in given]))
    files = {Path(os.path.abspath(source.label)): source for source in sources}
    inside = frozenset(real for path in files if (real := path.resolve()).is_relative_to(folder))
    return [
        Task(dataclasses.replace(source, path=path), folder, path.relative_to(root), run, inside)
        for path, source in files.items()
    ]


def _size(source: Source) -> int:
    return source.path.stat().st_size if source.path and not source.is_stream else 0


def _hash(path: Path | None) -> str:
    assert path is not None
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _read_stamp(path: Path) -> dict[str, str]:
    try:
        return dict(json.loads(path.read_bytes()))
    except (FileNotFoundError, ValueError):
        return {}
