"""wsdtag corpus"""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, BadParameter, Option, Typer

from wsdtag.cli.shared import Encoding, Pos, survive_closed_sockets
from wsdtag.progress import say

if TYPE_CHECKING:
    from wsdtag.corpora.labelled import LabelledDocument

app = Typer(no_args_is_help=True, help="Write labelled text as Raganato XML with its keys.")

Prefix = Annotated[
    str, Option("--output", "-o", metavar="PREFIX", help="Of .data.xml and .gold.key.txt.")
]
Part = Annotated[Literal["all", "train", "test"], Option(help="One side of a seeded split.")]
TrainSize = Annotated[
    int | None, Option(min=1, metavar="N", help="Instances in the train part. Default: 80%.")
]
Seed = Annotated[int, Option(metavar="N", help="Of the split.")]


@app.command()
def semcor(
    output: Prefix, part: Part = "all", train_size: TrainSize = None, seed: Seed = 0
) -> None:
    """NLTK's SemCor."""
    from wsdtag.corpora import making

    _write("semcor", making.semcor(), output, (part, train_size, seed))


@app.command()
def senseval(
    word: Annotated[Literal["hard", "interest", "line", "serve"], Argument()],
    output: Prefix,
    part: Part = "all",
    train_size: TrainSize = None,
    seed: Seed = 0,
) -> None:
    """One word of NLTK's Senseval lexical sample."""
    from wsdtag.corpora import making

    _write("senseval", making.senseval(word), output, (part, train_size, seed))


@app.command()
def pseudoword(
    words: Annotated[list[str], Argument(metavar="WORD WORD...", help="Such as: banana door")],
    text: Annotated[list[Path], Option(metavar="FILE", help="Any text. Repeatable.")],
    output: Prefix,
    pos: Pos = "NOUN",
    encoding: Encoding = "utf-8",
    part: Part = "all",
    train_size: TrainSize = None,
    seed: Seed = 0,
) -> None:
    """Merge words into one made-up word, whose senses are the words that it stands for."""
    from wsdtag.corpora import making
    from wsdtag.formats.source import Source

    if len(set(words)) < 2:
        raise BadParameter("give two words or more.")
    documents = making.pseudoword(words, pos, [Source(path, encoding) for path in text])
    _write("pseudoword", documents, output, (part, train_size, seed), text)


@app.command()
def parallel(
    word: Annotated[str, Argument(metavar="WORD", help="The English lemma.")],
    translations: Annotated[
        list[str], Argument(metavar="TRANSLATION...", help="Each with its forms: droit,droits")
    ],
    source: Annotated[Path, Option(metavar="FILE", help="English, a sentence to a line.")],
    target: Annotated[Path, Option(metavar="FILE", help="Its translation, line by line.")],
    output: Prefix,
    pos: Pos = "NOUN",
    encoding: Encoding = "utf-8",
    part: Part = "all",
    train_size: TrainSize = None,
    seed: Seed = 0,
) -> None:
    """Label a word by its translation in sentence-aligned text."""
    from wsdtag.corpora import making
    from wsdtag.formats.source import Source

    if len(set(translations)) < 2:
        raise BadParameter("give two translations or more.")
    documents = making.parallel(
        word, pos, translations, Source(source, encoding), Source(target, encoding)
    )
    _write("parallel", documents, output, (part, train_size, seed), [source, target])


def _write(
    name: str,
    documents: Iterable["LabelledDocument"],
    prefix: str,
    split: tuple[str, int | None, int],
    inputs: Sequence[Path] = (),
) -> None:
    from wsdtag.corpora import making
    from wsdtag.formats.destination import refuse_to_replace

    if split[0] == "all" and split[1] is not None:
        raise BadParameter("--train-size needs --part train or --part test.")
    survive_closed_sockets()
    xml, keys = Path(f"{prefix}.data.xml"), Path(f"{prefix}.gold.key.txt")
    for path in (xml, keys):
        refuse_to_replace(path, inputs)
    count = making.write_corpus(name, making.split(documents, *split), xml, keys)
    say(f"wrote {count:,} instances to {xml} and {keys}")
