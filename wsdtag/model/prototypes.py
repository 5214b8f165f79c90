"""The prototype table: how well a word's vector fits each of its senses."""

from collections.abc import Sequence

import numpy as np

from wsdtag.lexicon.candidates import Candidates, Floats, Indexes, flatten
from wsdtag.lexicon.tables import Arrays
from wsdtag.model.session import segment_means


class PrototypeTable:
    """rows: (prototypes, width) int8, each with a scale. A sense has a row, or -1, and a bias.

    A table that is scored with a topic also has a centre: the mean unit vector of ordinary text.
    """

    def __init__(self, arrays: Arrays, *, unit_vectors: bool) -> None:
        self.arrays = arrays
        self.unit_vectors = unit_vectors
        self.width: int = arrays["rows"].shape[1]

    def vectors(self, outputs: Floats, token_groups: Sequence[Sequence[int]]) -> Floats:
        vectors = word_vectors(outputs, token_groups, self.width)
        return unit(vectors) if self.unit_vectors else vectors

    def prototypes(self, senses: Indexes) -> Floats:
        rows = self.arrays["sense_rows"][senses]
        prototypes: Floats = self.arrays["rows"][rows] * self.arrays["scales"][rows, None]
        return prototypes

    def scores(self, vectors: Floats, candidates: Candidates) -> Floats:
        """A score for each candidate, or minus infinity where the sense has no prototype."""
        rows = self.arrays["sense_rows"][candidates.senses]
        chosen = self.arrays["rows"][rows].astype(np.float32)
        scores: Floats = np.einsum("ij,ij->i", chosen, vectors[candidates.owners])
        scores *= self.arrays["scales"][rows]
        scores += self.arrays["sense_bias"][candidates.senses]
        scores[rows < 0] = -np.inf
        return scores


def word_vectors(outputs: Floats, token_groups: Sequence[Sequence[int]], width: int) -> Floats:
    """The vector of each word or multiword, from the encoder's outputs for a passage."""
    tokens, bounds = flatten(token_groups)
    return segment_means(outputs[tokens, :width], bounds)


def unit(vectors: Floats) -> Floats:
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    scaled: Floats = vectors / np.maximum(lengths, 1e-12)[:, None]
    return scaled
