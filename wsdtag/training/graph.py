"""The encoder as an ONNX graph of onnxruntime's fused operators, in int8 or fp32."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from wsdtag.training.batches import Batch
from wsdtag.training.encoder import Dense, Encoder, Layer

# Without VNNI, x86 adds pairs of uint8 x int8 products in 16 bits, which 7-bit weights fit.
WEIGHT_RANGE = 64
SMOOTHING = 0.5
_CONTRIB = "com.microsoft"

Peaks = Mapping[nn.Module, Tensor]


def measure_peaks(encoder: Encoder, batches: Iterable[Batch]) -> Peaks:
    """The largest input that each channel of each dense layer gets on some text."""
    peaks: dict[nn.Module, Tensor] = {}

    def record(module: nn.Module, inputs: tuple[Tensor]) -> None:
        peak = inputs[0].abs().amax((0, 1)).float().cpu()
        peaks[module] = torch.maximum(peak, peaks.get(module, peak))

    hooks = [m.register_forward_pre_hook(record) for m in encoder.modules() if isinstance(m, Dense)]
    with torch.no_grad():
        for batch in batches:
            encoder(batch.pieces, batch.cases, batch.positions)
    for hook in hooks:
        hook.remove()
    return peaks


def build_graph(encoder: Encoder, output: nn.Linear | None, peaks: Peaks | None) -> bytes:
    """pieces, cases: (1, n) int32 to outputs: (1, n, width). With `peaks` it is int8."""
    graph = _Graph(peaks)
    length = graph.node("Shape", "pieces", start=1)
    positions = graph.node("Slice", encoder.positions.weight, np.zeros(1, np.int64), length)
    marks = graph.node("Add", graph.node("Gather", encoder.cases.weight, "cases"), positions)
    states = graph.add_and_norm(graph.embed(encoder.pieces.weight), marks, encoder.norm)
    for layer in encoder.layers:
        assert isinstance(layer, Layer)
        attended = graph.attend(states, layer)
        states = graph.add_and_norm(graph.dense(attended, layer.mix), states, layer.mix_norm)
        wide = graph.node("Gelu", graph.dense(states, layer.widen), domain=_CONTRIB)
        states = graph.add_and_norm(graph.dense(wide, layer.narrow), states, layer.narrow_norm)
    if output is not None:
        states = graph.node("Add", graph.node("MatMul", states, output.weight.T), output.bias)
    width = encoder.width if output is None else output.out_features
    model = helper.make_model(
        helper.make_graph(
            graph.nodes,
            "encoder",
            [
                helper.make_tensor_value_info(name, TensorProto.INT32, [1, "n"])
                for name in ("pieces", "cases")
            ],
            [helper.make_tensor_value_info(states, TensorProto.FLOAT, [1, "n", width])],
            graph.constants,
        ),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_CONTRIB, 1)],
        ir_version=8,
    )
    return bytes(model.SerializeToString())


def quantize_rows(matrix: Tensor, limit: int = 127) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """Whole numbers within the limit, and the scale of each row."""
    matrix = matrix.detach().float().cpu()
    scales = matrix.abs().amax(1).clamp(min=1e-8) / limit
    return (matrix / scales[:, None]).round().to(torch.int8).numpy(), scales.numpy()


class _Graph:
    def __init__(self, peaks: Peaks | None) -> None:
        self.peaks = peaks
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def node(self, operator: str, *inputs: str | Tensor | NDArray[Any], **attributes: Any) -> str:
        """Add an operator whose inputs are names or constants, and return its output's name."""
        name = f"n{len(self.nodes)}"
        names = [item if isinstance(item, str) else self._constant(item) for item in inputs]
        self.nodes.append(helper.make_node(operator, names, [name], **attributes))
        return name

    def embed(self, table: Tensor) -> str:
        if self.peaks is None:
            return self.node("Gather", table, "pieces")
        rows, scales = quantize_rows(table)
        chosen = self.node("Cast", self.node("Gather", rows, "pieces"), to=TensorProto.FLOAT)
        return self.node("Mul", chosen, self.node("Gather", scales[:, None], "pieces"))

    def add_and_norm(self, first: str, second: str, norm: nn.LayerNorm) -> str:
        # On a CPU the fused SkipLayerNormalization takes six times as long as these two.
        summed = self.node("Add", first, second)
        return self.node("LayerNormalization", summed, norm.weight, norm.bias, epsilon=norm.eps)

    def attend(self, states: str, layer: Layer) -> str:
        joined = self.dense(states, layer.qkv)
        parts = [f"{joined}.{part}" for part in "qkv"]
        self.nodes.append(helper.make_node("Split", [joined], parts, axis=2))
        return self.node("MultiHeadAttention", *parts, num_heads=layer.heads, domain=_CONTRIB)

    def dense(self, states: str, layer: Dense) -> str:
        weight = layer.weight.detach().float().cpu()
        if self.peaks is None:
            return self.node("Add", self.node("MatMul", states, weight.T), layer.bias)
        # A few channels are far larger than the rest and would use up the input's 8 bits.
        # Shrink them, and grow their weights to match.
        peaks = self.peaks[layer]
        shrink = (peaks / peaks.median()).clamp(min=1) ** SMOOTHING
        rows, scales = quantize_rows(weight * shrink, WEIGHT_RANGE)
        inputs = (self.node("Mul", states, 1 / shrink), rows.T, scales, "", layer.bias)
        return self.node("DynamicQuantizeMatMul", *inputs, domain=_CONTRIB)

    def _constant(self, value: Tensor | NDArray[Any]) -> str:
        array = value.detach().float().cpu().numpy() if isinstance(value, Tensor) else value
        name = f"c{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(np.ascontiguousarray(array), name))
        return name
