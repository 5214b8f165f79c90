"""One entry to every training method."""

from typing import Any

from wsdtag import __version__
from wsdtag.corpora.training_data import TrainingData, load_training_data
from wsdtag.errors import WsdtagError, require_extra
from wsdtag.model.folder import check_destination, write_folder
from wsdtag.progress import say
from wsdtag.training.request import Product, Request
from wsdtag.training.settings import CLASSICAL, PAPER


def train(request: Request) -> None:
    if request.method in CLASSICAL:
        require_extra("classical", "sklearn")
    else:
        require_extra("train", "torch", "transformers", "onnx", "sklearn")
    check_destination(request.output)
    files = (*(request.corpus or ()), *(request.dev or ()), *request.unlabelled)
    for path in filter(None, (*files, request.treebank, request.seeds)):
        if not path.is_file():
            raise WsdtagError(f"{path}: no such file. Check the path.")
    say("reading the corpus and WordNet")
    (manifest, contents), data = _run(request)
    encoder = manifest["settings"].get("encoder", "").rstrip("/").rpartition("/")[2]
    about: dict[str, Any] = {
        "name": f"{request.method} {encoder}".strip(),
        "method": request.method,
        "wsdtag": __version__,
        "wordnet": "3.0",
        "seed": request.settings.seed,
        "data": data.description,
    }
    write_folder(request.output, about | manifest, contents)
    f1 = manifest["development"]["f1"]
    say(f"wrote {request.output}" + (f", with development F1 {f1:.1f}" if f1 is not None else ""))


def _run(request: Request) -> tuple[Product, TrainingData]:
    """Each method is imported only if chosen, since the classical ones run without torch."""
    if request.method == "yarowsky":
        from wsdtag.training.yarowsky import train_yarowsky

        return train_yarowsky(request)
    # The classical methods have no checkpoint to choose, so they learn from the whole corpus.
    data = load_training_data(
        request.corpus, request.dev, hold_back=request.method not in CLASSICAL
    )
    if request.method in CLASSICAL:
        from wsdtag.training.classical import train_classical

        return train_classical(request, data), data
    if request.method in PAPER:
        from wsdtag.training.paper import train_paper_method

        return train_paper_method(request, data), data
    from wsdtag.training.prototype_run import train_prototypes

    return train_prototypes(request, data), data
