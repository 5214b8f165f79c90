"""Where output goes: stdout, or a file that appears whole or not at all."""

import gzip
import io
import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TextIO

from wsdtag.errors import WsdtagError

PARTIAL_SUFFIX = ".partial"


def refuse_to_replace(output: Path | None, inputs: Iterable[Path | None]) -> None:
    """None among the inputs is stdin, which may be redirected from the output."""
    if output is None or not output.is_file():
        return
    for path in inputs:
        if path is not None and not path.exists():
            continue
        if os.path.samestat(output.stat(), path.stat() if path else os.fstat(sys.stdin.fileno())):
            raise WsdtagError(f"{output} is also an input. Give the output another name.")


@contextmanager
def whole_file(path: Path, scratch: Path | None = None) -> Iterator[Path]:
    """A path to write to, which becomes `path` on success. `scratch` is a folder on its disk."""
    try:
        if path.exists() and not path.is_file():  # a device or a pipe
            yield path
            return
        target = path.resolve()
        partial = (scratch or target.parent) / f".{os.urandom(6).hex()}{PARTIAL_SUFFIX}"
        try:
            partial.touch()
            if target.exists():
                shutil.copymode(target, partial)
            yield partial
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise WsdtagError(
            f"{path}: cannot be written ({error.strerror}). "
            "Check that its folder exists, is writable and has free space."
        ) from None


@contextmanager
def open_output(path: Path | None, scratch: Path | None = None) -> Iterator[TextIO]:
    """UTF-8 text to stdout, or to a file, which is compressed if its name ends in .gz."""
    if path is None:
        yield sys.stdout
        return
    with ExitStack() as stack:
        stream: io.BufferedWriter | gzip.GzipFile
        stream = stack.enter_context(stack.enter_context(whole_file(path, scratch)).open("wb"))
        if path.suffix.lower() == ".gz":
            stream = gzip.GzipFile("", "wb", fileobj=stream, mtime=0)
        yield stack.enter_context(io.TextIOWrapper(stream, "utf-8", "backslashreplace", "\n"))
