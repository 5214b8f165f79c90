"""What `wsdtag train` was asked to do, and where a run keeps its intermediate files."""

import hashlib
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from wsdtag.training.settings import (
    TEACHER,
    ClassicalSettings,
    ExportSettings,
    PaperSettings,
    Settings,
)

Files = dict[str, bytes]
Product = tuple[dict[str, Any], Files]  # a model's manifest and its files


@dataclass(frozen=True)
class Request:
    output: Path
    method: str = "prototype"
    corpus: tuple[Path, Path] | None = None  # Raganato XML and its keys
    dev: tuple[Path, Path] | None = None
    treebank: Path | None = None
    unlabelled: tuple[Path, ...] = ()
    unlabelled_words: int | None = None
    seeds: Path | None = None
    device: str | None = None
    resume: bool = False
    settings: Settings = field(default_factory=Settings)
    teacher: Settings = TEACHER
    paper: PaperSettings = field(default_factory=PaperSettings)
    classical: ClassicalSettings = field(default_factory=ClassicalSettings)
    export: ExportSettings = field(default_factory=ExportSettings)

    @property
    def checkpoint(self) -> Path:
        return cache_folder() / f"run-{digest(str(self.output.resolve()))}.pt"


def cache_folder() -> Path:
    return user_cache_path("wsdtag", ensure_exists=True)


def fingerprint(*parts: Any) -> str:
    """Stands for the settings and data that a checkpoint was made with."""
    return json.dumps(parts, sort_keys=True)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
