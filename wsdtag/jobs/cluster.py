"""The tasks of an --output-dir run, on Dask distributed."""

import dataclasses
import os
from collections.abc import Iterator, Sequence
from functools import lru_cache
from threading import Lock

from distributed import Client, KilledWorker, as_completed

from wsdtag.errors import WsdtagError
from wsdtag.jobs.corpus import STATE_FOLDER, Outcome, Task, run_task, signature
from wsdtag.jobs.options import Options
from wsdtag.jobs.stream import Annotator
from wsdtag.parallel import Workers
from wsdtag.progress import say

CONNECT_SECONDS = 10
_LOADING = Lock()


def run_on_cluster(address: str, options: Options, tasks: Sequence[Task]) -> Iterator[Outcome]:
    is_folder = options.model and os.path.isdir(options.model)
    portable = dataclasses.replace(
        options,
        model=os.path.abspath(str(options.model)) if is_folder else options.model,
        examples=options.examples and options.examples.resolve(),
    )
    try:
        client = Client(address, timeout=CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise WsdtagError(
            f"no Dask scheduler answers at {address} ({str(error).splitlines()[0]}). "
            "Start one with 'dask scheduler', and check the address."
        ) from None
    with client:
        if not client.nthreads():
            say(f"waiting for a worker; start one with: dask worker {address}")
        futures = {client.submit(_run, portable, task, pure=False): task for task in tasks}
        for future in as_completed(futures):
            try:
                yield future.result()
            except KilledWorker:
                task = futures[future]
                yield Outcome(
                    task, problem=f"{task.source.name}: its workers died. See their logs."
                )


def _run(options: Options, task: Task) -> Outcome:
    if not (task.folder / STATE_FOLDER).is_dir():
        raise WsdtagError(
            f"a worker cannot see {task.folder}. Every machine needs the inputs and the output "
            "folder at the same paths, on a shared file system."
        )
    with _LOADING:
        annotator = _annotator(options, task.signature)
    with Workers(1) as workers:
        return run_task(annotator, task, workers)


@lru_cache(maxsize=1)
def _annotator(options: Options, expected: str) -> Annotator:
    """One model for each worker process, whatever its threads."""
    if signature(options) != expected:
        raise WsdtagError(
            "a worker has another version of wsdtag, of the model or of the examples file. "
            "Install the same ones on every machine."
        )
    return Annotator(options)
