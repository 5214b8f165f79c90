"""A synset's prototype, learned from its definition and its place in WordNet."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from wsdtag.lexicon.lexicon import Lexicon

ANCESTORS = 4
DEFINITION_WIDTH = 384
HIDDEN_WIDTH = 512


class LearnedPrototypes(nn.Module):
    features: Tensor
    lineage: Tensor
    supersenses: Tensor

    def __init__(self, lexicon: Lexicon, definitions: Tensor | None, width: int) -> None:
        """definitions: (synsets, any width), a frozen sentence embedding of each synset."""
        super().__init__()
        count = len(lexicon.synset_names)
        own = torch.zeros(count, 1) if definitions is None else _whiten(definitions.float())
        neighbours = functional.embedding_bag(
            torch.tensor(lexicon.arrays["synset.related"]).long(),
            own,
            torch.tensor(lexicon.arrays["synset.related.bounds"][:-1]).long(),
        )
        parents = np.append(lexicon.arrays["synset.parent"], -1) % (count + 1)
        lineage = [np.arange(count)]
        for _ in range(ANCESTORS):
            lineage.append(parents[lineage[-1]])
        supersenses = torch.tensor(lexicon.arrays["synset.supersense"]).long()
        self.register_buffer("features", torch.cat([own, neighbours], 1), persistent=False)
        self.register_buffer("lineage", torch.tensor(np.stack(lineage, 1)), persistent=False)
        self.register_buffer("supersenses", supersenses, persistent=False)

        self.linear = nn.Linear(self.features.shape[1], width, bias=False)
        self.hidden = nn.Linear(self.features.shape[1], HIDDEN_WIDTH)
        self.correction = nn.Linear(HIDDEN_WIDTH, width, bias=False)
        self.synsets = nn.Embedding(count + 1, width, padding_idx=count, sparse=True)
        self.supersense = nn.Embedding(int(supersenses.max()) + 1, width)
        # At the start a prototype is the leading components of its and its neighbours' definitions.
        identity = torch.eye(width, own.shape[1])
        self.linear.weight.data = torch.cat([0.6 * identity, 0.4 * identity], 1)
        for module in (self.correction, self.synsets, self.supersense):
            nn.init.zeros_(module.weight)

    def forward(self, synsets: Tensor) -> Tensor:
        """(n,) synsets to (n, width) prototypes."""
        features = self.features[synsets]
        defined = self.linear(features) + self.correction(functional.gelu(self.hidden(features)))
        learned = self.synsets(self.lineage[synsets]).sum(1)
        learned = learned + self.supersense(self.supersenses[synsets])
        prototypes: Tensor = (defined.float() + learned) / learned.shape[1] ** 0.5
        return prototypes


def _whiten(vectors: Tensor) -> Tensor:
    """The leading principal components, half-way whitened, with numbers of about unit size."""
    centred = vectors - vectors.mean(0)
    variances, axes = torch.linalg.eigh((centred.T @ centred).double() / len(centred))
    variances, axes = variances.flip(0)[:DEFINITION_WIDTH], axes.flip(1)[:, :DEFINITION_WIDTH]
    axes = axes * axes.sum(0).sign()  # an axis's direction is arbitrary: fix it
    reduced = centred @ (axes / variances.clamp(min=1e-12) ** 0.25).float()
    return functional.normalize(reduced) * float(reduced.shape[1] ** 0.5)
