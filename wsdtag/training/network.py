"""The default recipe's network and its losses."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from wsdtag.lexicon.lexicon import POS_TAGS, Lexicon
from wsdtag.text.tags import CUES, HEAD_WIDTH, TAGS
from wsdtag.training.batches import Batch
from wsdtag.training.encoder import Encoder

SCALE = 12.0  # a sense's score is this times its prototype's product with the word's unit vector
TRAINING_PRIOR = 0.5  # times log count, so that the vectors need not learn sense frequency
ALL_SYNSETS_WEIGHT = 0.3
READING_WEIGHT = 0.5
TAG_WEIGHT = 0.7
CUE_WEIGHT = 0.7
IMITATION_WEIGHT = 2.0
TEMPERATURE = 1.5
MEMORY_DECAY = 0.6  # so a sense's remembered supports amount to its last few examples
EXCLUDED = -1e4
COPIED_TAGS = list(map(TAGS.index, POS_TAGS))  # the odds between these decide a word's lemma


class Scored(NamedTuple):
    outputs: Tensor  # (words, width + HEAD_WIDTH)
    vectors: Tensor  # (choices, width), of unit length
    table: Tensor  # (synsets in the batch, width), scaled
    columns: Tensor  # (choices, candidates): each candidate's row of the table
    everything: Tensor  # (choices, synsets in the batch)
    scores: Tensor  # (choices, candidates)
    rival_scores: Tensor  # (choices, rivals)


class Network(nn.Module):
    sense_synset: Tensor
    log_counts: Tensor
    memory: Tensor

    def __init__(self, encoder: Encoder, prototypes: nn.Module, lexicon: Lexicon, width: int):
        super().__init__()
        self.encoder = encoder
        self.prototypes = prototypes
        self.width = width
        self.output = nn.Linear(encoder.width, width + HEAD_WIDTH)
        counts = torch.tensor(lexicon.arrays["sense.count"])
        synsets = torch.tensor(lexicon.sense_synset).long()
        self.register_buffer("sense_synset", synsets, persistent=False)
        self.register_buffer("log_counts", counts.log1p(), persistent=False)
        self.register_buffer("memory", torch.zeros(len(lexicon.synset_names), width))

    def forward(self, batch: Batch) -> Scored:
        outputs = self.word_outputs(batch)
        vectors = self._choice_vectors(outputs, batch)
        senses = torch.cat([batch.candidates, batch.rivals], 1)
        synsets, columns = self.sense_synset[senses].unique(return_inverse=True)
        dtype = self.encoder.dtype
        with torch.autocast(outputs.device.type, dtype, enabled=dtype != torch.float32):
            table = SCALE * self.prototypes(synsets)
        everything = vectors @ table.T
        scores = everything.gather(1, columns).masked_fill(senses < 0, EXCLUDED)
        count = batch.candidates.shape[1]
        own, rivals = scores.tensor_split([count], 1)
        return Scored(outputs, vectors, table, columns[:, :count], everything, own, rivals)

    def word_outputs(self, batch: Batch) -> Tensor:
        outputs: Tensor = self.output(self.encoder.words(batch))
        return outputs

    @torch.no_grad()
    def table(self) -> Tensor:
        """Every synset's prototype, before scaling: (synsets, width)."""
        synsets = torch.arange(len(self.memory), device=self.memory.device)
        return torch.cat([self.prototypes(part) for part in synsets.split(8192)]).cpu()

    def loss(self, batch: Batch, episodic_weight: float) -> Tensor:
        scored: Scored = self(batch)
        labelled = batch.gold.any(1)
        gold = batch.gold[labelled]
        prior = TRAINING_PRIOR * self.log_counts[batch.candidates] * batch.natural[:, None]
        senses = any_gold_loss((scored.scores + prior)[labelled], gold)
        own = scored.scores[labelled].masked_fill(~gold, EXCLUDED).logsumexp(1)
        senses += ALL_SYNSETS_WEIGHT * (scored.everything[labelled].logsumexp(1) - own).sum()
        readings = torch.stack([scored.scores.logsumexp(1), scored.rival_scores.logsumexp(1)], 1)
        senses -= READING_WEIGHT * readings[labelled].log_softmax(1)[:, 0].sum()
        if episodic_weight:
            senses += episodic_weight * self._episodic_loss(scored.vectors, batch)

        tags, cues = scored.outputs[:, self.width :].tensor_split([len(TAGS)], 1)
        allowed = (batch.tag_bits[:, None] >> torch.arange(len(TAGS), device=tags.device)) & 1
        tagged, known = batch.tag_bits > 0, batch.cues >= 0
        total = senses + TAG_WEIGHT * any_gold_loss(tags[tagged], allowed[tagged].bool())
        total += CUE_WEIGHT * _cue_loss(cues[known], batch.cues[known].float())
        if len(batch.taught_words):
            total += self._distillation_loss(scored, batch, ~labelled)
        return total / (batch.pieces.numel() / 4)  # about one piece in four is a labelled word

    def _choice_vectors(self, outputs: Tensor, batch: Batch) -> Tensor:
        return functional.normalize(choice_means(outputs[:, : self.width], batch))

    def _episodic_loss(self, vectors: Tensor, batch: Batch) -> Tensor:
        """MetricWSD's loss. Even windows are supports and odd ones queries.

        A batch seldom shows two senses of a word, so each sense's supports are topped up
        with its last few examples from earlier batches.
        """
        labelled = batch.gold.any(1)
        vectors, gold, candidates = (t[labelled] for t in (vectors, batch.gold, batch.candidates))
        is_query = batch.choice_windows[labelled] % 2 == 1
        synsets, columns = self.sense_synset[candidates].unique(return_inverse=True)
        own = columns.gather(1, gold.int().argmax(1, keepdim=True))[:, 0]
        sums = self.memory[synsets].index_add(0, own[~is_query], vectors[~is_query])
        supported = (sums.any(1)[columns] & (candidates >= 0))[is_query]
        scores = SCALE * vectors[is_query] @ functional.normalize(sums).T
        scores = scores.gather(1, columns[is_query]).masked_fill(~supported, EXCLUDED)
        right = gold[is_query] & supported
        with torch.no_grad():
            self.memory[synsets[own]] *= MEMORY_DECAY
            self.memory.index_add_(0, synsets[own], vectors * MEMORY_DECAY)
        return any_gold_loss(scores[right.any(1)], right[right.any(1)])

    def _distillation_loss(self, scored: Scored, batch: Batch, copied: Tensor) -> Tensor:
        """Copy the teacher's sense vectors, its odds between senses and tags, and its cues."""
        taught = torch.zeros_like(scored.outputs).index_put((batch.taught_words,), batch.taught)
        vectors = self._choice_vectors(taught, batch)[copied]
        everything = vectors @ scored.table.T
        scores = everything.gather(1, scored.columns[copied])
        scores = scores.masked_fill(batch.candidates[copied] < 0, EXCLUDED)
        total = _soft_loss(scored.scores[copied], scores)
        total += ALL_SYNSETS_WEIGHT * _soft_loss(scored.everything[copied], everything)
        total += IMITATION_WEIGHT * (scored.vectors[copied] - vectors).square().sum()
        head, answers = (
            scored.outputs[batch.taught_words, self.width :],
            batch.taught[:, self.width :],
        )
        odds = answers[:, :-CUES].softmax(1)[:, COPIED_TAGS]
        total -= TAG_WEIGHT / 2 * (odds * head[:, COPIED_TAGS].log_softmax(1)).sum()
        return total + CUE_WEIGHT / 2 * _cue_loss(head[:, -CUES:], answers[:, -CUES:].sigmoid())


def choice_means(words: Tensor, batch: Batch) -> Tensor:
    """(words, width) to (choices, width): a multiword is the mean of its words."""
    choices, parts = batch.choice_parts
    sums = words.new_zeros(len(batch.candidates), words.shape[1]).index_add(
        0, choices, words[parts]
    )
    return sums.div(choices.bincount(minlength=len(sums))[:, None])


def any_gold_loss(scores: Tensor, gold: Tensor) -> Tensor:
    return (scores.logsumexp(1) - scores.masked_fill(~gold, EXCLUDED).logsumexp(1)).sum()


def _soft_loss(scores: Tensor, taught: Tensor) -> Tensor:
    odds = (taught / TEMPERATURE).softmax(1)
    divergence = functional.kl_div((scores / TEMPERATURE).log_softmax(1), odds, reduction="sum")
    return TEMPERATURE**2 * divergence


def _cue_loss(logits: Tensor, truth: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(logits, truth, reduction="sum")
