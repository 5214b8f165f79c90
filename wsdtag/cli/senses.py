"""wsdtag senses"""

from typing import Annotated

from typer import Argument, Option

from wsdtag.cli.shared import Examples, Model, show_senses, show_table


def senses(
    word: Annotated[str, Argument(metavar="WORD", help="In any inflection.")],
    model: Model = None,
    examples: Examples = None,
    rules: Annotated[
        bool, Option("--rules", help="Print a decision list's rules instead.")
    ] = False,
) -> None:
    """List a word's senses, with keys, definitions, counts and support sentences."""
    from wsdtag.inspection import Inspector
    from wsdtag.tagger import Tagger

    inspector = Inspector(Tagger(model, examples))
    if rules:
        show_table(["lemma", "pos", "strength", "if", "sense"], inspector.rules(word))
    else:
        show_senses(list(inspector.senses(word)))
