"""wsdtag train"""

from dataclasses import fields, replace
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from typer import BadParameter, Context, Option

from wsdtag.cli.shared import paired, survive_closed_sockets
from wsdtag.training import settings as defaults

T = TypeVar("T", bound=Any)

# Each help panel, and the methods that its options are for.
_DATA = "Data"
_ENCODER = "Methods with an encoder"
_PROTOTYPE = "Method: prototype"
_PAPER = "Methods: metric, frozen, classifier"
_CLASSICAL = "Methods: naive-bayes, decision-list, knn, yarowsky"
_METHODS = {
    _ENCODER: ("prototype", *defaults.PAPER),
    _PROTOTYPE: ("prototype",),
    _PAPER: defaults.PAPER,
    _CLASSICAL: defaults.CLASSICAL,
}

Method = Literal[
    "prototype", "metric", "frozen", "classifier", "naive-bayes", "decision-list", "knn", "yarowsky"
]
File = Path | None
Name = str | None
Count = int | None
Number = float | None


def _text(panel: str, description: str, kind: str | None = "FILE") -> Any:
    return Option(metavar=kind, help=description, rich_help_panel=panel)


def _number(panel: str, description: str, least: float = 1, most: float | None = None) -> Any:
    return Option(min=least, max=most, metavar="N", help=description, rich_help_panel=panel)


def _flag(panel: str, name: str, description: str) -> Any:
    return Option(name, help=description, rich_help_panel=panel)


def train(
    command: Context,
    output: Annotated[Path, Option("--output", "-o", metavar="DIR", help="The model's folder.")],
    method: Annotated[Method, Option(help="prototype is the shipped model's.")] = "prototype",
    seed: Annotated[int, Option(min=0, metavar="N")] = 0,
    corpus: Annotated[File, _text(_DATA, "Raganato XML. Default: NLTK's SemCor.", "XML")] = None,
    keys: Annotated[File, _text(_DATA, "The keys of --corpus.")] = None,
    dev: Annotated[File, _text(_DATA, "Chooses the best epoch.", "XML")] = None,
    dev_keys: Annotated[File, _text(_DATA, "The keys of --dev.")] = None,
    unlabelled: Annotated[
        list[Path] | None, _text(_DATA, "Text for distillation or for yarowsky. Repeatable.")
    ] = None,
    encoder: Annotated[Name, _text(_ENCODER, "A BERT or a RoBERTa.", "NAME|DIR")] = None,
    epochs: Annotated[Count, _number(_ENCODER, "Passes over the data.")] = None,
    learning_rate: Annotated[Number, _number(_ENCODER, "The encoder's peak rate.", 0)] = None,
    device: Annotated[Name, _text(_ENCODER, "Default: a GPU if there is one.", "NAME")] = None,
    resume: Annotated[bool, _flag(_ENCODER, "--resume", "Go on from the checkpoint.")] = False,
    no_quantize: Annotated[bool, _flag(_ENCODER, "--no-quantize", "Export in fp32.")] = False,
    treebank: Annotated[File, _text(_PROTOTYPE, "Trains a part-of-speech head.", "CONLLU")] = None,
    definition_encoder: Annotated[
        Name, _text(_PROTOTYPE, "Embeds WordNet's definitions.", "NAME|DIR|none")
    ] = None,
    no_wordnet_examples: Annotated[
        bool, _flag(_PROTOTYPE, "--no-wordnet-examples", "Don't train on WordNet's sentences.")
    ] = False,
    episodic_weight: Annotated[Number, _number(_PROTOTYPE, "Of MetricWSD's loss.", 0)] = None,
    support_weight: Annotated[Number, _number(_PROTOTYPE, "Of support prototypes.", 0)] = None,
    teacher: Annotated[Name, _text(_PROTOTYPE, "Labels --unlabelled.", "NAME|DIR")] = None,
    teacher_epochs: Annotated[Count, _number(_PROTOTYPE, "Default: 1.")] = None,
    teacher_layers: Annotated[Count, _number(_PROTOTYPE, "Keep the lowest N.")] = None,
    unlabelled_words: Annotated[Count, _number(_PROTOTYPE, "Label only the most useful N.")] = None,
    context: Annotated[
        Literal["sentence", "neighbours"] | None, _text(_PAPER, "Default: sentence.", None)
    ] = None,
    sampling: Annotated[
        Literal["balanced", "uniform"] | None, _text(_PAPER, "Default: balanced.", None)
    ] = None,
    similarity: Annotated[
        Literal["dot", "cosine"] | None, _text(_PAPER, "For metric. Default: dot.", None)
    ] = None,
    max_support: Annotated[Count, _number(_PAPER, "K, in an episode. Default: 40.", 2)] = None,
    support_ratio: Annotated[Number, _number(_PAPER, "r. Default: 0.4.", 0.01, 0.99)] = None,
    max_queries: Annotated[Count, _number(_PAPER, "In an episode. Default: 40.")] = None,
    table_support: Annotated[
        Count, _number(_PAPER, "For each sense, in export. Default: 30.")
    ] = None,
    batch_size: Annotated[Count, _number(_PAPER, "Default: 5 episodes, or 4 sentences.")] = None,
    minutes: Annotated[Number, _number(_PAPER, "Stop training after this long.", 0.001)] = None,
    features: Annotated[
        Name, _text(_CLASSICAL, "Any of words,tags,window,syntax,topic. Default: all.", "LIST")
    ] = None,
    smoothing: Annotated[Number, _number(_CLASSICAL, "Added to counts.", 1e-9)] = None,
    k: Annotated[Count, _number(_CLASSICAL, "Neighbours that vote.")] = None,
    seeds: Annotated[File, _text(_CLASSICAL, "A table: lemma, pos, sense, collocation.")] = None,
    no_discourse: Annotated[
        bool, _flag(_CLASSICAL, "--no-discourse", "Bootstrap without one sense per discourse.")
    ] = False,
) -> None:
    """Train a model, and write a folder that `annotate --model` runs."""
    from wsdtag.training.request import Request
    from wsdtag.training.train import train as run

    _refuse_unused(command, method)
    given = {name: value for name, value in command.params.items() if value is not None}
    given |= {"wordnet_examples": not no_wordnet_examples, "quantize": not no_quantize}
    if definition_encoder == "none":
        given["definition_encoder"] = None
    if features is not None:
        given["features"] = _feature_groups(features)
    own = {"encoder": teacher, "epochs": teacher_epochs, "layers": teacher_layers}
    for_teacher = {
        name: value for name, value in given.items() if name not in (*own, "learning_rate")
    }
    for_teacher |= {name: value for name, value in own.items() if value is not None}
    survive_closed_sockets()
    run(
        Request(
            output,
            method,
            corpus=paired(corpus, keys, "--corpus and --keys"),
            dev=paired(dev, dev_keys, "--dev and --dev-keys"),
            treebank=treebank,
            unlabelled=tuple(unlabelled or ()),
            unlabelled_words=unlabelled_words,
            seeds=seeds,
            device=device,
            resume=resume,
            settings=_filled(defaults.Settings(), given),
            teacher=_filled(defaults.TEACHER, for_teacher),
            paper=_filled(defaults.PaperSettings(), given),
            classical=_filled(defaults.ClassicalSettings(discourse=not no_discourse), given),
            export=_filled(defaults.ExportSettings(), given),
        )
    )


def _filled(settings: T, given: dict[str, Any]) -> T:
    return replace(settings, **{f.name: given[f.name] for f in fields(settings) if f.name in given})


def _refuse_unused(command: Context, method: str) -> None:
    given = command.params
    for option in command.command.params:
        methods = _METHODS.get(getattr(option, "rich_help_panel", ""), (method,))
        if method not in methods and given.get(option.name or "") not in (None, False):
            raise BadParameter(f"{option.opts[0]} does not apply to --method {method}.")
    if method == "yarowsky" and (given["corpus"] or not (given["seeds"] and given["unlabelled"])):
        raise BadParameter("--method yarowsky takes --seeds and --unlabelled, and no --corpus.")
    if given["unlabelled"] and method not in ("prototype", "yarowsky"):
        raise BadParameter(f"--unlabelled does not apply to --method {method}.")


def _feature_groups(listed: str) -> tuple[str, ...]:
    known = defaults.ClassicalSettings().features
    groups = tuple(name.strip() for name in listed.split(","))
    if not set(groups) <= set(known):
        raise BadParameter(f"--features takes a list of {', '.join(known)}.")
    return groups
