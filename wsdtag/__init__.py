"""Tag each content word of English text with its WordNet 3.0 sense."""

from typing import TYPE_CHECKING, Any

from wsdtag.document import Alternative, Word
from wsdtag.errors import WsdtagError

if TYPE_CHECKING:
    from wsdtag.tagger import Tagger

__version__ = "0.1.0"
__all__ = ["Alternative", "Tagger", "Word", "WsdtagError", "__version__"]


def __getattr__(name: str) -> Any:
    # Imported on first use, so that --help and `score` load neither numpy nor onnxruntime.
    if name == "Tagger":
        from wsdtag.tagger import Tagger

        return Tagger
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
