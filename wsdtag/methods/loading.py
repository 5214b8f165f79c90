"""From what --model names to a method that is ready to run."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from wsdtag.lexicon.lexicon import Lexicon
from wsdtag.methods.base import Method
from wsdtag.methods.baselines import FirstSense, MostFrequentSense
from wsdtag.methods.classical import CLASSICAL_METHODS
from wsdtag.methods.lesk import Lesk
from wsdtag.methods.prototype import PrototypeMethod, Scoring
from wsdtag.model.folder import ENCODER, FEATURES, PROTOTYPES, TOKENIZER, ModelFolder, shipped_path
from wsdtag.model.prototypes import PrototypeTable
from wsdtag.model.session import EncoderSession

ModelName = str | os.PathLike[str] | None

_UNTRAINED: dict[ModelName, Callable[[Lexicon], Method]] = {
    "first-sense": FirstSense,
    "mfs": MostFrequentSense,
    "lesk": Lesk,
    "lesk-original": partial(Lesk, original=True),
}


def model_folder(model: ModelName) -> ModelFolder:
    """The methods that need no training take their lexicon from the shipped model."""
    return ModelFolder(shipped_path() if model is None or model in _UNTRAINED else model)


def load_method(model: ModelName, folder: ModelFolder) -> Method:
    if model in _UNTRAINED:
        return _UNTRAINED[model](folder.lexicon)
    if classical := CLASSICAL_METHODS.get(folder.manifest["method"]):
        return classical(folder.lexicon, folder.arrays(FEATURES), folder.manifest["settings"])
    return load_prototypes(folder)


def load_prototypes(folder: ModelFolder) -> PrototypeMethod:
    manifest = folder.manifest
    with ThreadPoolExecutor(1) as loader:
        tables = loader.submit(lambda: (folder.lexicon, folder.arrays(PROTOTYPES)))
        session = EncoderSession(
            folder.checked(ENCODER), folder.read(TOKENIZER), manifest["window"]
        )
    lexicon, arrays = tables.result()
    table = PrototypeTable(arrays, unit_vectors=manifest["unit_vectors"])
    return PrototypeMethod(lexicon, session, table, Scoring(**manifest["scoring"]))
