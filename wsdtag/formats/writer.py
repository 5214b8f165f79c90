"""What every output format provides."""

from dataclasses import dataclass

from wsdtag.document import Passage


@dataclass(frozen=True)
class Layout:
    alternatives: bool = False
    concordance: bool = False


class Writer:
    """Turns tagged passages into text, in order."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout

    def opening(self) -> str:
        return ""

    def render(self, passage: Passage) -> str:
        raise NotImplementedError

    def closing(self) -> str:
        return ""
