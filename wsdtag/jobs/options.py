"""Everything that decides an annotation run's output, apart from its input."""

from dataclasses import dataclass
from pathlib import Path

OUTPUT_SUFFIXES = {
    "tsv": ".tsv",
    "key": ".key.txt",
    "jsonl": ".jsonl",
    "conllu": ".conllu",
    "html": ".html",
}
_OTHER_SUFFIXES = {".key": "key", ".ndjson": "jsonl", ".htm": "html"}


@dataclass(frozen=True)
class Options:
    model: str | None = None
    examples: Path | None = None
    only_taught: bool = False
    without: tuple[str, ...] = ()
    top: int = 1
    min_confidence: float = 0.0
    words: tuple[str, ...] = ()
    concordance: bool = False
    input_format: str | None = None
    output_format: str | None = None
    encoding: str = "utf-8"

    def format_for(self, input_formats: set[str], output: Path | None = None) -> str:
        """The output format: as chosen, by a telling extension, or by the kind of input."""
        name = output.name.lower().removesuffix(".gz") if output else ""
        suffixes = {suffix: kind for kind, suffix in OUTPUT_SUFFIXES.items()} | _OTHER_SUFFIXES
        told = next((kind for suffix, kind in suffixes.items() if name.endswith(suffix)), None)
        return self.output_format or told or ("key" if input_formats == {"raganato"} else "tsv")
