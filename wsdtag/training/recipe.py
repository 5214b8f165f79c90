"""The default recipe: every labelled word of a window is scored against its senses' prototypes."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path

import torch
from torch import Tensor, nn

from wsdtag.corpora.glosses import example_sentences
from wsdtag.corpora.labelled import LabelledDocument
from wsdtag.corpora.training_data import TrainingData
from wsdtag.lexicon.lexicon import Lexicon
from wsdtag.text.forms import Forms
from wsdtag.training.batches import (
    Item,
    Text,
    add_rivals,
    batches_of,
    collate,
    cut_items,
    flatten,
    pack_rows,
)
from wsdtag.training.definitions import embed_definitions
from wsdtag.training.encoder import Encoder
from wsdtag.training.loop import Course
from wsdtag.training.network import Network
from wsdtag.training.prototypes import LearnedPrototypes
from wsdtag.training.settings import Settings

HEAD_RATE = 1e-3
SPARSE_RATES = {"prototypes.synsets.weight": 5e-3, "encoder.pieces.weight": 1e-3}
CHECKPOINT_PRIOR = 0.2  # times log count, while epochs are compared

Rows = Sequence[Sequence[Item]]


def build_network(
    settings: Settings,
    lexicon: Lexicon,
    teacher_table: Tensor | None,
    hardware: tuple[torch.device, torch.dtype],
    cache: Path,
) -> Network:
    """A student keeps its teacher's prototypes, so that their vectors share one space."""
    torch.manual_seed(settings.seed)
    device, dtype = hardware
    encoder = Encoder(
        settings.encoder, dtype, layers=settings.layers, trained_layers=settings.trained_layers
    )
    prototypes: nn.Module
    if teacher_table is not None:
        prototypes = nn.Embedding.from_pretrained(teacher_table)
        encoder.pieces.requires_grad_(True)  # a teacher's text is enough to train them on
        return Network(encoder, prototypes, lexicon, teacher_table.shape[1]).to(device)
    glosses = [lexicon.gloss(synset) for synset in range(len(lexicon.synset_names))]
    definitions = None
    if settings.definition_encoder:
        definitions = embed_definitions(glosses, settings.definition_encoder, cache, device, dtype)
    torch.manual_seed(settings.seed)  # the same start, whether or not the cache was filled
    prototypes = LearnedPrototypes(lexicon, definitions, settings.width)
    return Network(encoder, prototypes, lexicon, settings.width).to(device)


def plan_course(
    network: Network,
    settings: Settings,
    data: TrainingData,
    treebank: Sequence[LabelledDocument],
    taught: Sequence[Text],
) -> Course[Rows]:
    cutter, lexicon = network.encoder.cutter, data.lexicon
    device = network.output.weight.device
    texts = [flatten(document.sentences, lexicon, natural=True) for document in data.train]
    if settings.wordnet_examples:
        texts += _example_texts(lexicon)
    add_rivals(texts, Forms(lexicon))
    tagged = [flatten(document.sentences, lexicon, natural=True) for document in treebank]
    dev = [flatten(document.sentences, lexicon, natural=True) for document in data.dev]

    def steps(epoch: int) -> list[Rows]:
        chance = random.Random(f"{settings.seed} {epoch}")
        share = chance.sample(tagged, round(len(tagged) * settings.treebank_share))
        items = [
            item
            for text in (*texts, *share, *taught)
            for item in cut_items(text, cutter, settings.window, chance)
        ]
        chance.shuffle(items)
        rows = pack_rows(items)
        chance.shuffle(rows)
        return [
            rows[at : at + settings.batch_rows] for at in range(0, len(rows), settings.batch_rows)
        ]

    def loss(rows: Rows) -> Iterator[Tensor]:
        yield network.loss(collate(rows, cutter, device), settings.episodic_weight)

    def evaluate() -> float:
        right = 0
        for _, batch in batches_of(dev, cutter, settings.window, device):
            scores = network(batch).scores + CHECKPOINT_PRIOR * network.log_counts[batch.candidates]
            right += int(batch.gold.gather(1, scores.argmax(1, keepdim=True)).sum())
        return 100 * right / max(sum(len(text.choices) for text in dev), 1)

    return Course(network, _optimizers(network, settings), settings.epochs, steps, loss, evaluate)


def _example_texts(lexicon: Lexicon) -> list[Text]:
    texts = [
        flatten([example], lexicon, natural=False) for _, example in example_sentences(lexicon)
    ]
    return [
        text
        for text in texts
        if any(len(choice.candidates) > 1 for choice in text.choices.values())
    ]


def _optimizers(network: Network, settings: Settings) -> list[torch.optim.Optimizer]:
    groups: dict[str, list[nn.Parameter]] = {"encoder": [], "head": []}
    sparse = []
    for name, weight in network.named_parameters():
        if not weight.requires_grad:
            continue
        if name in SPARSE_RATES:
            sparse.append({"params": [weight], "lr": SPARSE_RATES[name]})
        else:
            groups["encoder" if name.startswith("encoder.") else "head"].append(weight)
    dense = [
        {"params": groups["encoder"], "lr": settings.learning_rate},
        {"params": groups["head"], "lr": HEAD_RATE},
    ]
    optimizers: list[torch.optim.Optimizer] = [
        torch.optim.AdamW(dense, betas=(0.9, 0.99), fused=True)
    ]
    if sparse:
        optimizers.append(torch.optim.SparseAdam(sparse))
    return optimizers
