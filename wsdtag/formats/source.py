"""A file or stdin, read as a stream of text."""

import codecs
import gzip
import io
import sys
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import webencodings

from wsdtag.errors import WsdtagError

CHUNK_BYTES = 1 << 14
MAX_LINE = 50_000_000  # characters, in formats that are read by the line
_PLAIN_TEXT_ADVICE = (
    "The input must be plain text, not a PDF or a word processor's file. "
    "If it is text in another encoding, name that with --encoding, such as --encoding cp1252."
)


@dataclass(frozen=True)
class Source:
    path: Path | None  # None is stdin
    encoding: str = "utf-8"  # a byte order mark overrides it
    label: str = ""  # the path as the user wrote it
    advice: str = _PLAIN_TEXT_ADVICE  # for bytes that don't decode

    @property
    def name(self) -> str:
        return self.label or ("stdin" if self.path is None else str(self.path))

    @property
    def suffix(self) -> str:
        """The extension, less any .gz."""
        return Path(self.path.name.lower().removesuffix(".gz")).suffix if self.path else ""

    @property
    def is_stream(self) -> bool:
        """Whether it can be read only once, and may keep a reader waiting."""
        return self.path is None or not self.path.is_file()

    def error(self, line: int, problem: str) -> WsdtagError:
        return WsdtagError(f"{self.name}, line {line}: {problem}")

    def chunks(self) -> Iterator[str]:
        """The text as it arrives, with universal newlines and no byte order mark."""
        newlines = io.IncrementalNewlineDecoder(None, translate=True)
        encoding = webencodings.Encoding(self.encoding, codecs.lookup(self.encoding))
        line = 1
        try:
            decoded, _ = webencodings.iter_decode(self._bytes(), encoding, errors="strict")
            for chunk in map(newlines.decode, decoded):
                if "\0" in chunk:
                    line += chunk.count("\n", 0, chunk.index("\0"))
                    raise self.error(line, f"found a NUL character. {self.advice}")
                line += chunk.count("\n")
                yield chunk
            yield newlines.decode("", final=True)
        except UnicodeDecodeError as error:
            line += error.object.count(b"\n", 0, error.start)
            problem = f"byte 0x{error.object[error.start]:02x} is not valid {error.encoding}."
            raise self.error(line, f"{problem} {self.advice}") from None
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            problem = f"the gzip data is damaged ({error}). Copy or compress the file again."
            raise self.error(line, problem) from None
        except OSError as error:
            raise WsdtagError(
                f"{self.name}: cannot be read ({error.strerror}). Check the path."
            ) from None

    def lines(self, chunks: Iterator[str] | None = None) -> Iterator[tuple[int, str]]:
        """Numbered lines, without their line breaks."""
        pending: list[str] = []
        number, pending_size = 1, 0
        for chunk in chunks or self.chunks():
            *complete, rest = chunk.split("\n")
            for line in complete:
                yield number, "".join([*pending, line])
                number, pending, pending_size = number + 1, [], 0
            pending.append(rest)
            pending_size += len(rest)
            if pending_size > MAX_LINE:
                raise self.error(number, f"the line has over {MAX_LINE:,} characters. Split it.")
        if pending_size:
            yield number, "".join(pending)

    def _bytes(self) -> Iterator[bytes]:
        stream: io.RawIOBase | gzip.GzipFile
        if self.path is None:
            # Unbuffered, so that a live pipe's line is seen as soon as it is written.
            stream = io.FileIO(sys.stdin.fileno(), closefd=False)
        elif self.path.suffix.lower() == ".gz":
            stream = gzip.GzipFile(self.path)
        else:
            stream = io.FileIO(self.path)
        with stream:
            yield from iter(partial(stream.read, CHUNK_BYTES), b"")
