"""From a trained network to the files of a model folder."""

import json
from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from wsdtag.corpora.cases import answer_cases, cases_of, development_scores
from wsdtag.corpora.labelled import LabelledDocument
from wsdtag.corpora.training_data import TrainingData
from wsdtag.errors import WsdtagError
from wsdtag.lexicon.candidates import Floats, Indexes
from wsdtag.lexicon.tables import Arrays
from wsdtag.methods.prototype import PrototypeMethod
from wsdtag.model import folder
from wsdtag.model.prototypes import PrototypeTable, unit
from wsdtag.model.session import EncoderSession
from wsdtag.model.storage import dump_arrays
from wsdtag.progress import say
from wsdtag.training.analysis_fit import fit_analysis
from wsdtag.training.batches import Batch, batches_of, encode_texts, flatten
from wsdtag.training.calibration import fit_teaching_margin, fit_temperature
from wsdtag.training.encoder import Encoder
from wsdtag.training.graph import build_graph, measure_peaks, quantize_rows
from wsdtag.training.quotations import pack_supports

CHECKED_SENTENCES = 400
LEAST_SIMILARITY = 0.95  # the mean cosine between ONNX's and torch's outputs


def export_encoder(
    encoder: Encoder, output: nn.Linear | None, data: TrainingData, window: int, *, quantize: bool
) -> tuple[EncoderSession, dict[str, bytes], float]:
    """The ONNX encoder, its files, and how closely it follows torch."""
    device = encoder.pieces.weight.device
    sample = [document.sentences[:40] for document in (*data.dev, *data.train)]
    sample = list(islice(filter(None, sample), CHECKED_SENTENCES // 40))
    texts = [flatten(sentences, data.lexicon, natural=True) for sentences in sample]
    batches = (batch for _, batch in batches_of(texts, encoder.cutter, window, device))
    files = {
        folder.ENCODER: build_graph(
            encoder, output, measure_peaks(encoder, batches) if quantize else None
        ),
        folder.TOKENIZER: encoder.cutter.tokenizer.to_str().encode(),
    }
    session = EncoderSession(files[folder.ENCODER], files[folder.TOKENIZER], window)

    outputs_of: Callable[[Batch], Tensor] = encoder.words
    if output is not None:
        outputs_of = lambda batch: output(encoder.words(batch))  # noqa: E731
    expected = encode_texts(outputs_of, texts, encoder.cutter, window, device)
    found = np.concatenate([session.encode([s.words for s in part]) for part in sample])
    similarity = float((unit(expected) * unit(found)).sum(1).mean())
    if not similarity >= LEAST_SIMILARITY:
        raise WsdtagError(
            f"the ONNX encoder's outputs differ from torch's (mean cosine {similarity:.3f}). "
            "Run again with --resume --no-quantize; the training is kept."
        )
    return session, files, round(similarity, 4)


def pack_table(
    prototypes: Floats,
    sense_rows: Indexes,
    sense_bias: NDArray[np.floating],
    *,
    unit_vectors: bool,
    limit: int = 127,
    centre: Floats | None = None,
) -> PrototypeTable:
    rows, scales = quantize_rows(torch.from_numpy(prototypes), limit)
    arrays: Arrays = {
        "rows": rows,
        "scales": scales,
        "sense_rows": sense_rows.astype(np.int32),
        "sense_bias": sense_bias.astype(np.float32),
    }
    return PrototypeTable(
        arrays if centre is None else {**arrays, "centre": centre}, unit_vectors=unit_vectors
    )


def describe_model(
    method: PrototypeMethod, data: TrainingData, treebank: Sequence[LabelledDocument]
) -> tuple[dict[str, Any], dict[str, bytes]]:
    """Calibrate a method and score it. Returns its part of the manifest, and its other files."""
    held_back = list(cases_of(data.held_back, data.lexicon))
    dev = held_back + list(cases_of(data.given_dev, data.lexicon))
    method.scoring = method.scoring._replace(
        temperature=fit_temperature(method, dev), teaching_margin=fit_teaching_margin(method, dev)
    )
    manifest = {
        "window": method.session.window,
        "unit_vectors": method.table.unit_vectors,
        "scoring": method.scoring._asdict(),
        "development": development_scores(answer_cases(method, dev)),
    }
    files = {
        folder.PROTOTYPES: dump_arrays(method.table.arrays),
        folder.LEXICON: dump_arrays(data.lexicon.arrays),
        folder.SUPPORTS: dump_arrays(pack_supports(cases_of(data.train, data.lexicon))),
    }
    if treebank:
        analysis = fit_analysis(method, data.train, treebank, held_back)
        if analysis is None:
            say("the corpus lacks SemCor's multiwords and names: using the shipped rules for them")
            analysis = json.loads(folder.ModelFolder(folder.shipped_path()).read(folder.ANALYSIS))
        files[folder.ANALYSIS] = json.dumps(analysis, separators=(",", ":")).encode()
    return manifest, files
