"""Lists of strings stored as arrays, so that a lexicon opens without parsing."""

import zlib
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Arrays = Mapping[str, NDArray[Any]]


def bounds_of(lengths: Sequence[int]) -> NDArray[np.int32]:
    """Where each of some consecutive runs starts, and where the last one ends."""
    return np.concatenate([[0], np.cumsum(lengths)]).astype(np.int32)


class Strings:
    """A read-only list of strings."""

    def __init__(self, arrays: Arrays, name: str) -> None:
        self._bytes = arrays[f"{name}.bytes"].data
        self._bounds = arrays[f"{name}.bounds"].data

    @classmethod
    def pack(cls, name: str, strings: Sequence[str]) -> dict[str, NDArray[Any]]:
        encoded = [string.encode() for string in strings]
        return {
            f"{name}.bytes": np.frombuffer(b"".join(encoded), np.uint8),
            f"{name}.bounds": bounds_of([len(string) for string in encoded]),
        }

    def __len__(self) -> int:
        return len(self._bounds) - 1

    def __getitem__(self, index: int) -> str:
        return str(self._bytes[self._bounds[index] : self._bounds[index + 1]], "utf-8")


class IndexedStrings(Strings):
    """A list of distinct strings that can also say where a string is."""

    def __init__(self, arrays: Arrays, name: str) -> None:
        super().__init__(arrays, name)
        self._hashes = arrays[f"{name}.hashes"].data
        self._by_hash = arrays[f"{name}.by_hash"].data

    @classmethod
    def pack(cls, name: str, strings: Sequence[str]) -> dict[str, NDArray[Any]]:
        hashes = np.array([zlib.crc32(string.encode()) for string in strings], np.uint32)
        by_hash = np.argsort(hashes, kind="stable").astype(np.int32)
        return super().pack(name, strings) | {
            f"{name}.hashes": hashes[by_hash],
            f"{name}.by_hash": by_hash,
        }

    def find(self, string: str) -> int | None:
        wanted = zlib.crc32(string.encode(errors="replace"))
        place = bisect_left(self._hashes, wanted)
        while place < len(self._hashes) and self._hashes[place] == wanted:
            if self[self._by_hash[place]] == string:
                return self._by_hash[place]
            place += 1
        return None
