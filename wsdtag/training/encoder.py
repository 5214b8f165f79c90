"""A BERT or RoBERTa encoder that takes several windows packed into each row."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModel, AutoTokenizer, logging

from wsdtag.errors import WsdtagError
from wsdtag.model.pieces import CASES, PieceCutter
from wsdtag.training.batches import ROW_LENGTH, Batch


class Dense(nn.Module):
    """Pretrained linear layers side by side, computed in the number type of their input."""

    def __init__(self, *parts: nn.Linear) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.cat([part.weight.data for part in parts]))
        self.bias = nn.Parameter(torch.cat([part.bias.data for part in parts]))

    def forward(self, states: Tensor) -> Tensor:
        return functional.linear(states, self.weight.to(states.dtype), self.bias.to(states.dtype))


class Layer(nn.Module):
    def __init__(self, source: Any, heads: int) -> None:
        super().__init__()
        attention = source.attention.self
        self.heads = heads
        self.qkv = Dense(attention.query, attention.key, attention.value)
        self.mix = Dense(source.attention.output.dense)
        self.mix_norm: nn.LayerNorm = source.attention.output.LayerNorm
        self.widen = Dense(source.intermediate.dense)
        self.narrow = Dense(source.output.dense)
        self.narrow_norm: nn.LayerNorm = source.output.LayerNorm

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        """states: (rows, pieces, width). mask: (rows, 1, pieces, pieces), added to attention."""
        split = self.qkv(states).unflatten(-1, (3, self.heads, -1))
        query, key, value = (part.transpose(1, 2) for part in split.unbind(2))
        # On a CPU, plain products train twice as fast as torch's fused attention in bf16.
        weights = (query * query.shape[-1] ** -0.5) @ key.contiguous().transpose(2, 3)
        attended = weights.add_(mask).softmax(-1) @ value
        states = self.mix_norm(states + self.mix(attended.transpose(1, 2).flatten(2)))
        wide = functional.gelu(self.widen(states))
        result: Tensor = self.narrow_norm(states + self.narrow(wide))
        return result


class Encoder(nn.Module):
    """Computes in `dtype`, and keeps the weights that it trains in fp32. It has no dropout."""

    def __init__(
        self, name: str, dtype: torch.dtype, *, layers: int | None, trained_layers: int | None
    ) -> None:
        super().__init__()
        logging.set_verbosity_error()  # it reports the unused pretraining heads
        logging.disable_progress_bar()
        try:
            source = AutoModel.from_pretrained(name, dtype=torch.float32, use_safetensors=True)
            self.cutter = PieceCutter(AutoTokenizer.from_pretrained(name).backend_tokenizer)
        except (OSError, ValueError) as error:
            raise WsdtagError(
                f"the encoder '{name}' cannot be loaded: {str(error).splitlines()[0]} "
                "Give a Hugging Face model name, or a folder with safetensors weights."
            ) from None
        config = source.config
        if config.model_type not in ("bert", "roberta") or config.hidden_act != "gelu":
            raise WsdtagError(
                f"the encoder '{name}' is a {config.model_type} model. Choose a BERT or a RoBERTa."
            )
        self.dtype = dtype
        self.width: int = config.hidden_size
        embeddings = source.embeddings
        first = config.pad_token_id + 1 if config.model_type == "roberta" else 0
        self.pieces = nn.Embedding.from_pretrained(
            embeddings.word_embeddings.weight.data, sparse=True
        )
        self.positions = nn.Embedding.from_pretrained(
            embeddings.position_embeddings.weight.data[first : first + ROW_LENGTH].clone()
        )
        self.cases = nn.Embedding.from_pretrained(
            embeddings.token_type_embeddings.weight.data[:1].repeat(CASES, 1), freeze=False
        )
        self.norm: nn.LayerNorm = embeddings.LayerNorm
        self.layers = nn.ModuleList(
            Layer(layer, config.num_attention_heads) for layer in source.encoder.layer[:layers]
        )
        if trained_layers is not None and trained_layers < len(self.layers):
            for module in (
                self.cases,
                self.norm,
                *self.layers[: len(self.layers) - trained_layers],
            ):
                module.requires_grad_(False)

    def forward(self, pieces: Tensor, cases: Tensor, positions: Tensor) -> Tensor:
        """All three are (rows, pieces). A window starts wherever the position is 0."""
        windows = (positions == 0).cumsum(1)
        apart = windows[:, None, :, None] != windows[:, None, None, :]
        mask = torch.where(apart, -1e9, 0.0).to(self.dtype)
        summed = self.pieces(pieces) + self.cases(cases) + self.positions(positions)
        states: Tensor = self.norm(summed).to(self.dtype)
        for layer in self.layers:
            states = layer(states, mask)
        return states.float()

    def words(self, batch: Batch) -> Tensor:
        """(words, width): each word is the mean of its pieces."""
        states = self(batch.pieces, batch.cases, batch.positions).flatten(0, 1)
        owners = batch.piece_words.flatten()
        count = len(batch.tag_bits)
        sums = states.new_zeros(count + 1, self.width).index_add(0, owners, states)
        means: Tensor = sums[:count] / owners.bincount(minlength=count)[:count, None]
        return means
