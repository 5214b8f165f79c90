"""wsdtag plot"""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from wsdtag.cli.shared import paired, survive_closed_sockets
from wsdtag.errors import require_extra


def plot(
    word: Annotated[str, Argument(metavar="WORD", help="A lemma.")],
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help=".png, .svg or .pdf")],
    model: Annotated[
        list[str] | None, Option(metavar="DIR", help="Repeat it to draw models side by side.")
    ] = None,
    pos: Annotated[
        Literal["NOUN", "VERB", "ADJ", "ADV"] | None,
        Option(case_sensitive=False, help="Default: the one with most examples."),
    ] = None,
    corpus: Annotated[Path | None, Option(metavar="XML", help="Default: SemCor.")] = None,
    keys: Annotated[Path | None, Option(metavar="FILE", help="The keys of --corpus.")] = None,
) -> None:
    """Draw a word's examples by t-SNE, coloured by sense."""
    files = paired(corpus, keys, "--corpus and --keys")
    require_extra("plot", "matplotlib", "sklearn")
    from wsdtag.corpora.keyed import read_keyed_corpus
    from wsdtag.corpora.semcor import read_semcor
    from wsdtag.scoring.plots import check_picture_name
    from wsdtag.scoring.sense_map import draw_word

    check_picture_name(output)
    survive_closed_sockets()
    documents = read_keyed_corpus(*files) if files else read_semcor()
    draw_word(word, pos, documents, model or [None], output)
