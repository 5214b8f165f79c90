"""Laying a user's examples and removals over a method."""

import copy
from collections.abc import Sequence
from pathlib import Path

from wsdtag.errors import WsdtagError
from wsdtag.lexicon.lexicon import Lexicon
from wsdtag.methods.base import Method
from wsdtag.methods.prototype import PrototypeMethod
from wsdtag.teaching.lessons import Syllabus, check_removable, read_syllabus
from wsdtag.teaching.lexicon import TaughtLexicon
from wsdtag.teaching.method import TaughtMethod


class Teaching:
    def __init__(
        self, examples: Path | None, removed: Sequence[str], lexicon: Lexicon, *, only_taught: bool
    ) -> None:
        check_removable(removed, lexicon)
        self._syllabus = read_syllabus(examples, lexicon) if examples else Syllabus({}, {})
        self._removed = removed
        self._only_taught = only_taught

    def lexicon(self, base: Lexicon, *, for_analysis: bool = False) -> TaughtLexicon:
        """Analysis gets the new words and loses nothing, so a word's lemma stays what it was."""
        if for_analysis:
            return TaughtLexicon(base, self._syllabus.definitions, (), only_taught=False)
        return TaughtLexicon(
            base, self._syllabus.definitions, self._removed, only_taught=self._only_taught
        )

    def teach(self, method: Method) -> Method:
        lexicon = self.lexicon(method.lexicon)
        if isinstance(method, PrototypeMethod):
            lessons = {lexicon.numbers[label]: own for label, own in self._syllabus.lessons.items()}
            return TaughtMethod(method.with_lexicon(lexicon), lessons)
        if self._syllabus.lessons:
            raise WsdtagError(
                "--examples needs a model with an encoder, such as the shipped one. "
                "Other methods learn new senses with 'wsdtag train --corpus'."
            )
        narrowed = copy.copy(method)
        narrowed.lexicon = lexicon
        return narrowed
