"""Work spread over threads, with results in order and memory bounded."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from queue import Queue
from threading import Thread
from typing import Self, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

AHEAD_PER_THREAD = 4


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Workers:
    """A pool that several streams may share. onnxruntime releases the GIL while it runs."""

    def __init__(self, threads: int | None = None) -> None:
        self.threads = threads or usable_cores()
        self._pool = ThreadPoolExecutor(self.threads)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.shutdown(cancel_futures=True)

    def map(
        self, function: Callable[[Item], Result], items: Iterable[Item], *, live: bool = False
    ) -> Iterator[Result]:
        """With `live`, items are read on a thread of their own, so no result waits for input."""
        futures = (self._pool.submit(function, item) for item in items)
        read_ahead = _in_background if live else _in_step
        for future in read_ahead(futures, AHEAD_PER_THREAD * self.threads):
            yield future.result()


def _in_step(futures: Iterator[Future[Result]], depth: int) -> Iterator[Future[Result]]:
    waiting: deque[Future[Result]] = deque()
    for future in futures:
        waiting.append(future)
        if len(waiting) > depth:
            yield waiting.popleft()
    yield from waiting


def _in_background(futures: Iterator[Future[Result]], depth: int) -> Iterator[Future[Result]]:
    waiting: Queue[Future[Result] | None] = Queue(depth)

    def read() -> None:
        try:
            for future in futures:
                waiting.put(future)
        except Exception as error:
            failed: Future[Result] = Future()
            failed.set_exception(error)
            waiting.put(failed)
        waiting.put(None)

    Thread(target=read, daemon=True).start()
    return iter(waiting.get, None)
