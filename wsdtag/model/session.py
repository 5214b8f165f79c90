"""The ONNX encoder: sentences in, a row of numbers for each word out."""

import os
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from wsdtag.lexicon.candidates import Floats, Indexes
from wsdtag.model.pieces import PieceCutter, plan_windows

# onnxruntime's official builds report their use to Microsoft unless this is set before they load.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import onnxruntime


class EncoderSession:
    """Safe to share between threads.

    Each window is a run of its own on the calling thread. Int8 scales are taken from a whole
    run, so that is what keeps an answer independent of other text and of the thread count.
    """

    def __init__(self, graph: bytes | Path, tokenizer_json: bytes, window: int) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        options.enable_mem_pattern = False
        # The graph is written with its operators already fused.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        self._session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
        self._width: int = self._session.get_outputs()[0].shape[-1]
        self.cutter = PieceCutter(Tokenizer.from_buffer(tokenizer_json))
        self.window = window

    def run(self, pieces: NDArray[np.int32], cases: NDArray[np.int32]) -> Floats:
        """One window, with its opening and closing pieces: (pieces,) to (pieces, outputs)."""
        feed = {"pieces": pieces[None], "cases": cases[None]}
        outputs: Floats = self._session.run(None, feed)[0][0]
        return outputs

    def encode(self, sentences: Sequence[Sequence[str]]) -> Floats:
        """Consecutive sentences to (words, outputs). A word is the mean of its pieces."""
        cuts = list(map(self.cutter.cut, chain.from_iterable(sentences)))
        if not cuts:
            return np.zeros((0, self._width), np.float32)
        word_pieces, word_cases = zip(*cuts, strict=True)
        counts = list(map(len, word_pieces))
        bounds = np.cumsum([0, *counts])
        pieces = np.fromiter(chain.from_iterable(word_pieces), np.int32)
        cases = np.repeat(np.array(word_cases, np.int32), counts)
        outputs = np.empty((len(pieces), self._width), np.float32)
        for window in plan_windows(counts, list(map(len, sentences)), self.window):
            start, end, first, last = bounds[list(window)].tolist()
            feed = np.zeros((2, end - start + 2), np.int32)
            feed[0, 0], feed[0, -1] = self.cutter.opener, self.cutter.closer
            feed[:, 1:-1] = pieces[start:end], cases[start:end]
            outputs[first:last] = self.run(*feed)[1 + first - start : 1 + last - start]
        return segment_means(outputs, bounds)


def segment_means(rows: Floats, bounds: Indexes) -> Floats:
    """The mean of each run of rows. Most runs have one row, which makes `reduceat` slow here."""
    if len(rows) == len(bounds) - 1:
        return rows
    starts, lengths = bounds[:-1], bounds[1:] - bounds[:-1]
    means: Floats = rows[starts]
    longer = np.flatnonzero(lengths > 1)
    for step in range(1, lengths.max()):
        chosen = longer[lengths[longer] > step]
        means[chosen] += rows[starts[chosen] + step]
    means[longer] /= lengths[longer, None]
    return means
