"""Arrays to and from a safetensors file."""

from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save

from wsdtag.lexicon.tables import Arrays

_STEPS = ".steps"


def dump_arrays(arrays: Arrays) -> bytes:
    """Bounds are stored as their differences, which compress to a fraction of the size."""
    stored = dict(arrays)
    for name in arrays:
        if name.endswith("bounds"):
            stored[name + _STEPS] = np.diff(stored.pop(name), prepend=0).astype(np.int32)
    return save(stored)


def load_arrays(path: Path) -> Arrays:
    arrays = load_file(path)
    for name in [name for name in arrays if name.endswith(_STEPS)]:
        arrays[name.removesuffix(_STEPS)] = arrays.pop(name).cumsum(dtype=np.int32)
    return arrays
