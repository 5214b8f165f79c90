"""A model folder: its manifest, and files that are checked against it as they are read."""

import json
import os
import zlib
from collections.abc import Iterable, Mapping
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wsdtag.errors import WsdtagError

if TYPE_CHECKING:
    from wsdtag.lexicon.lexicon import Lexicon
    from wsdtag.lexicon.tables import Arrays

FORMAT_VERSION = 2  # version 1 lacks only what has a default
MANIFEST = "manifest.json"
ENCODER = "encoder.onnx"
TOKENIZER = "tokenizer.json"
PROTOTYPES = "prototypes.safetensors"
LEXICON = "lexicon.safetensors"
FEATURES = "features.safetensors"
ANALYSIS = "analysis.json"
SUPPORTS = "supports.safetensors"

_PACKAGE = Path(__file__).parent.parent
_REMEDY = "Copy the whole folder again, or remake it with 'wsdtag train'."


def shipped_path() -> Path:
    """The default model: inside the package when installed, beside it in a checkout."""
    inside = _PACKAGE / "export"
    return inside if inside.is_dir() else _PACKAGE.parent / "export"


def checksum(chunks: Iterable[bytes]) -> str:
    crc = 0
    for chunk in chunks:
        crc = zlib.crc32(chunk, crc)
    return f"{crc:08x}"


def _sealed(manifest: Mapping[str, Any]) -> dict[str, Any]:
    """The manifest with the checksum of all else in it, which also names this exact model."""
    content = {key: value for key, value in manifest.items() if key != "checksum"}
    return content | {"checksum": checksum([json.dumps(content, sort_keys=True).encode()])}


class ModelFolder:
    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        location = self.path / MANIFEST
        try:
            manifest = json.loads(location.read_bytes())
            version = manifest["format_version"]
        except OSError as error:
            raise WsdtagError(
                f"{location}: cannot be read ({error.strerror}). A model is a folder made by "
                "'wsdtag train', or one of first-sense, mfs and lesk."
            ) from None
        except json.JSONDecodeError as error:
            raise WsdtagError(f"{location}, line {error.lineno}: {error.msg}. {_REMEDY}") from None
        except (ValueError, KeyError, TypeError):
            raise WsdtagError(f"{location}: not a wsdtag model's manifest. {_REMEDY}") from None
        if version not in range(1, FORMAT_VERSION + 1):
            raise WsdtagError(
                f"{location}: the model has format version {version}, and this wsdtag reads "
                f"versions up to {FORMAT_VERSION}. Upgrade wsdtag."
            )
        if manifest != _sealed(manifest):
            raise WsdtagError(f"{location}: the file was edited or damaged. {_REMEDY}")
        self.manifest: dict[str, Any] = manifest

    @property
    def name(self) -> str:
        return f"{self.manifest['name']} ({self.manifest['checksum']})"

    def has(self, name: str) -> bool:
        return name in self.manifest["files"]

    def checked(self, name: str) -> Path:
        """The path of a file, once it is known to be the one that the manifest names."""
        path = self.path / name
        try:
            with path.open("rb", buffering=0) as stream:
                found = checksum(iter(partial(stream.read, 1 << 20), b""))
        except OSError as error:
            raise WsdtagError(f"{path}: cannot be read ({error.strerror}). {_REMEDY}") from None
        if found != self.manifest["files"].get(name):
            raise WsdtagError(f"{path}: damaged, or from another model. {_REMEDY}")
        return path

    def read(self, name: str) -> bytes:
        return self.checked(name).read_bytes()

    def arrays(self, name: str) -> "Arrays":
        from wsdtag.model.storage import load_arrays

        return load_arrays(self.checked(name))

    @cached_property
    def lexicon(self) -> "Lexicon":
        from wsdtag.lexicon.lexicon import Lexicon

        return Lexicon(self.arrays(LEXICON))


def check_destination(path: Path) -> None:
    """Refuse to train into a place where the model would replace anything but a model."""
    if not path.exists():
        return
    ours = {MANIFEST, *ModelFolder(path).manifest["files"]} if (path / MANIFEST).exists() else ()
    if not path.is_dir() or any(item.name not in ours for item in path.iterdir()):
        raise WsdtagError(f"{path} holds files that are not a model's. Give -o a new folder.")


def write_folder(path: Path, manifest: Mapping[str, Any], files: Mapping[str, bytes]) -> None:
    """Write a model whole, replacing an older one only when the new one is complete."""
    import tempfile

    check_destination(path)
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    checksums = {name: checksum([content]) for name, content in files.items()}
    sealed = _sealed({"format_version": FORMAT_VERSION, **manifest, "files": checksums})
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=f".{path.name}.") as scratch:
        staged = Path(scratch, "new")
        staged.mkdir()
        for name, content in files.items():
            (staged / name).write_bytes(content)
        (staged / MANIFEST).write_text(json.dumps(sealed, indent=2) + "\n", encoding="utf-8")
        if path.exists():
            path.rename(Path(scratch, "old"))
        staged.rename(path)
