"""The default method from start to end: a teacher if there is text for it, the model, export."""

import gc
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor

from wsdtag.corpora.labelled import LabelledDocument
from wsdtag.corpora.training_data import TrainingData, describe_file
from wsdtag.corpora.treebank import narrow_tags, read_treebank
from wsdtag.corpora.unlabelled import most_useful, read_stretches
from wsdtag.lexicon.candidates import Floats
from wsdtag.methods.prototype import PrototypeMethod, Scoring
from wsdtag.progress import say
from wsdtag.text.tokens import Tokenizer
from wsdtag.training.analysis_fit import learn_abbreviations
from wsdtag.training.batches import Text
from wsdtag.training.distillation import label_with_teacher
from wsdtag.training.export import describe_model, export_encoder, pack_table
from wsdtag.training.hardware import choose_hardware
from wsdtag.training.loop import fit, is_finished
from wsdtag.training.network import SCALE, Network
from wsdtag.training.recipe import build_network, plan_course
from wsdtag.training.request import Product, Request, cache_folder, digest, fingerprint
from wsdtag.training.supports import ordinary_vector, support_prototypes

TABLE_LIMIT = 31  # six bits are ample here, and compress to three quarters of the size


def train_prototypes(request: Request, data: TrainingData) -> Product:
    treebank = add_treebank(request, data)
    network, settings = train_network(request, data, treebank)
    manifest, files = _export(network, request, data, treebank)
    return {"settings": settings | asdict(request.export)} | manifest, files


def add_treebank(request: Request, data: TrainingData) -> list[LabelledDocument]:
    treebank = []
    if request.treebank:
        treebank = read_treebank(request.treebank)
        data.description["treebank"] = describe_file(request.treebank)
    narrow_tags(data.train, treebank)
    return treebank


def train_network(
    request: Request, data: TrainingData, treebank: Sequence[LabelledDocument]
) -> tuple[Network, dict[str, Any]]:
    """The network at its best epoch, and the settings that made it."""
    hardware = choose_hardware(request.device)
    settings = asdict(request.settings)
    untaught = dict(data.description)
    if request.unlabelled:
        settings |= {
            "teacher": asdict(request.teacher),
            "unlabelled_words": request.unlabelled_words,
        }
        data.description["unlabelled"] = ", ".join(map(describe_file, request.unlabelled))
    identity = fingerprint(settings, data.description)
    only_export = request.resume and is_finished(request.checkpoint)
    table = None
    taught: list[Text] = []
    if request.unlabelled:
        teachers = fingerprint(asdict(request.teacher), untaught)
        paths = () if only_export else request.unlabelled
        table, taught = _consult_teacher(request, teachers, paths, data, treebank, hardware)
    network = build_network(request.settings, data.lexicon, table, hardware, cache_folder())
    course = plan_course(network, request.settings, data, treebank, taught)
    gc.freeze()  # the texts are millions of objects that live as long as the run
    fit(course, request.checkpoint, identity, resume=request.resume)
    return network, settings


def _consult_teacher(
    request: Request,
    identity: str,
    texts: Sequence[Path],
    data: TrainingData,
    treebank: Sequence[LabelledDocument],
    hardware: tuple[torch.device, torch.dtype],
) -> tuple[Tensor, list[Text]]:
    """The teacher's prototypes and its answers. Any run with the same teacher reuses its work."""
    abbreviations = frozenset(learn_abbreviations([*data.train, *treebank], data.lexicon))
    stretches = list(read_stretches(texts, Tokenizer(data.lexicon, abbreviations)))
    settings = request.teacher
    cache = cache_folder() / f"teacher-{digest(identity)}"
    say(f"the teacher, {settings.encoder}, is kept in {cache}")
    cache.mkdir(exist_ok=True)
    teacher = build_network(settings, data.lexicon, None, hardware, cache_folder())
    course = plan_course(teacher, settings, data, treebank, [])
    gc.freeze()
    fit(course, cache / "checkpoint.pt", identity, resume=True)
    chosen = most_useful(stretches, data.lexicon)
    limit = request.unlabelled_words
    taught = label_with_teacher(teacher, settings.window, chosen, limit, data.lexicon, cache)
    return teacher.table(), taught


def _export(
    network: Network, request: Request, data: TrainingData, treebank: Sequence[LabelledDocument]
) -> Product:
    say("exporting")
    export, lexicon = request.export, data.lexicon
    session, files, similarity = export_encoder(
        network.encoder, network.output, data, request.settings.window, quantize=export.quantize
    )
    prototypes: Floats = SCALE * network.table().numpy()
    if export.support_weight:
        supports = support_prototypes(data, session, network.width)
        prototypes += export.support_weight * supports
    counts, synsets = lexicon.arrays["sense.count"], lexicon.sense_synset
    rows = np.where(_in_use(data), synsets, -1)
    bias = export.prior * np.log1p(np.bincount(synsets, counts))[synsets]
    bias += export.unseen_bonus * (counts == 0)
    centre = ordinary_vector(data, session, network.width)
    table = pack_table(prototypes, rows, bias, unit_vectors=True, limit=TABLE_LIMIT, centre=centre)
    scoring = Scoring(export.discourse, export.case_penalty, topic=export.topic)
    method = PrototypeMethod(lexicon, session, table, scoring)
    manifest, more_files = describe_model(method, data, treebank)
    return manifest | {"onnx_similarity": similarity}, files | more_files


def _in_use(data: TrainingData) -> list[bool]:
    """A word that the corpus labels only in a scheme of its own is answered in that scheme."""
    lexicon = data.lexicon
    in_use: list[bool] = []
    own_labels = set(lexicon.own_labels())
    for entry in lexicon.all_entries():
        own = [sense in own_labels for sense in entry.senses]
        seen = {sense in own_labels for sense in entry.senses if lexicon.count(sense)}
        in_use += own if seen == {True} else [True] * len(own)
    return in_use
