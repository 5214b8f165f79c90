"""wsdtag explain"""

from typing import Annotated

from typer import Argument, BadParameter

from wsdtag.cli.shared import Examples, Model, OnlyTaught, Without, show_senses


def explain(
    word: Annotated[str, Argument(metavar="WORD", help="Its lemma, or as the sentence has it.")],
    sentence: Annotated[str, Argument(metavar="SENTENCE")],
    model: Model = None,
    examples: Examples = None,
    only_taught: OnlyTaught = False,
    without: Without = None,
) -> None:
    """Show a word's ranked senses in a sentence, and the evidence for each."""
    from wsdtag.inspection import Inspector
    from wsdtag.tagger import Tagger

    if only_taught and not examples:
        raise BadParameter("--only-taught needs --examples.")
    tagger = Tagger(model, examples, only_taught=only_taught, without=without or ())
    show_senses(Inspector(tagger).explain(word, sentence))
