"""The three systems of the MetricWSD paper: metric, frozen (BERT-kNN) and classifier."""

import gc
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from wsdtag.corpora.training_data import TrainingData
from wsdtag.lexicon.candidates import Floats, Indexes
from wsdtag.methods.prototype import PrototypeMethod, Scoring
from wsdtag.model.pieces import MAX_WINDOW
from wsdtag.model.prototypes import unit
from wsdtag.progress import say, track
from wsdtag.training.batches import Batch, Item, collate, cut_items, flatten, pack_rows
from wsdtag.training.encoder import Encoder
from wsdtag.training.episodes import episode_loss, is_trainable, sample_episode, usable_part
from wsdtag.training.export import describe_model, export_encoder, pack_table
from wsdtag.training.hardware import choose_hardware
from wsdtag.training.loop import Course, fit
from wsdtag.training.network import EXCLUDED, any_gold_loss, choice_means
from wsdtag.training.request import Product, Request, fingerprint

CLASSIFIER_RATE = 1e-3  # its output weights start from nothing


class Example(NamedTuple):
    window: int  # a place among the corpus's items
    token: int
    sense: int


def train_paper_method(request: Request, data: TrainingData) -> Product:
    device, dtype = choose_hardware(request.device)
    torch.manual_seed(request.paper.seed)
    encoder = Encoder(request.paper.encoder, dtype, layers=None, trained_layers=None)
    system = _System(request, data, encoder).to(device)
    gc.freeze()
    if request.method != "frozen":
        settings = asdict(request.paper)
        if not system.by_cosine:
            del settings["similarity"]  # checkpoints from before that option still resume
        identity = fingerprint(request.method, settings, data.description)
        fit(system.course(), request.checkpoint, identity, resume=request.resume)
    say("exporting")
    session, files, similarity = export_encoder(
        encoder, None, data, system.window, quantize=request.export.quantize
    )
    with torch.no_grad():
        prototypes = system.prototypes()
    bias = np.zeros(len(system.rows), np.float32)
    table = pack_table(prototypes, system.rows, bias, unit_vectors=system.by_cosine)
    manifest, more_files = describe_model(
        PrototypeMethod(data.lexicon, session, table, Scoring()), data, ()
    )
    about = {"settings": asdict(request.paper), "onnx_similarity": similarity}
    return about | manifest, files | more_files


class _System(nn.Module):
    def __init__(self, request: Request, data: TrainingData, encoder: Encoder) -> None:
        super().__init__()
        self.encoder = encoder
        self.method, self.settings = request.method, request.paper
        self.by_cosine = self.method == "frozen" or (
            self.method == "metric" and self.settings.similarity == "cosine"
        )
        self.window = 0 if self.settings.context == "sentence" else MAX_WINDOW
        self.items, self.dev_items = (
            [
                item
                for document in documents
                for text in [flatten(document.sentences, data.lexicon, natural=True)]
                for item in cut_items(text, encoder.cutter, self.window)
                if _has_choices(item)
            ]
            for documents in (data.train, data.dev)
        )
        by_word: dict[int, list[Example]] = defaultdict(list)
        for number, item in enumerate(self.items):
            for token in range(item.window.first, item.window.last):
                if choice := item.text.choices.get(token):
                    by_word[choice.candidates[0]].append(Example(number, token, choice.gold[0]))
        self.words = list(by_word.values())
        seen = np.unique([example.sense for word in self.words for example in word])
        self.rows: Indexes = np.full(len(data.lexicon.sense_synset), -1)  # by sense
        self.rows[seen] = np.arange(len(seen))
        size = len(seen) if self.method == "classifier" else 0
        self.classifier = nn.Embedding.from_pretrained(
            torch.zeros(size, encoder.width), freeze=False, sparse=True
        )

    def course(self) -> Course[Any]:
        settings = self.settings
        trained = [weight for weight in self.encoder.parameters() if weight.requires_grad]
        optimizers: list[torch.optim.Optimizer] = [
            torch.optim.AdamW(trained, settings.learning_rate, fused=True)
        ]
        if self.method == "metric":
            course: Course[Any] = Course(
                self,
                optimizers,
                settings.epochs or 100,
                self._episodes,
                self._metric_losses,
                self._f1,
            )
        else:
            optimizers.append(torch.optim.SparseAdam(self.classifier.parameters(), CLASSIFIER_RATE))
            course = Course(
                self,
                optimizers,
                settings.epochs or 20,
                self._batches,
                self._classifier_loss,
                self._f1,
            )
        return replace(course, constant_rate=True, minutes=settings.minutes)

    def prototypes(self) -> Floats:
        """A row for each sense that the corpus has."""
        table = (
            self.classifier.weight.cpu().numpy().copy()
            if self.method == "classifier"
            else self._means()
        )
        if self.by_cosine:
            table = unit(table)
        # What a word's senses share changes no answer, and would use up int8's precision.
        for word in self.words:
            rows = self.rows[list({example.sense for example in word})]
            table[rows] -= table[rows].mean(0)
        return table

    def _means(self) -> Floats:
        chance = random.Random(self.settings.seed)
        wanted: dict[int, list[Example]] = defaultdict(list)  # by window
        for word in self.words:
            taken: dict[int, int] = defaultdict(int)
            if len({example.sense for example in word}) == 1:
                continue
            for example in chance.sample(word, len(word)):
                taken[example.sense] += 1
                if self.method == "frozen" or taken[example.sense] <= self.settings.table_support:
                    wanted[example.window].append(example)
        sums = np.zeros((self.rows.max() + 1, self.encoder.width), np.float32)
        counts = np.zeros((len(sums), 1), np.float32)
        for batch in self._stream([self._item(examples) for examples in wanted.values()]):
            rows = self.rows[_senses(batch).cpu().numpy()]
            np.add.at(sums, rows, self._vectors(batch).cpu().numpy())
            np.add.at(counts, rows, 1)
        return np.asarray(sums / counts.clip(1), np.float32)

    def _episodes(self, epoch: int) -> list[list[tuple[list[Example], int]]]:
        """Updates, each of some episodes: their examples, and how many of those are supports."""
        chance = np.random.default_rng([self.settings.seed, epoch])
        episodes = []
        for number in chance.permutation(len(self.words)):
            word = self.words[number]
            senses = np.array([example.sense for example in word])
            if is_trainable(senses.tolist()):
                episode = sample_episode(senses, self.settings, chance)
                if part := usable_part(episode, senses, self.settings.max_queries, chance):
                    episodes.append(([word[n] for n in np.concatenate(part)], len(part.support)))
        size = self.settings.batch_size or 5
        return [episodes[at : at + size] for at in range(0, len(episodes), size)]

    def _metric_losses(self, episodes: list[tuple[list[Example], int]]) -> Iterator[Tensor]:
        for examples, supports in episodes:
            items = [self._item([example]) for example in examples]
            rows = pack_rows(items)
            batch = self._collate(rows)
            places = {id(item): place for place, item in enumerate(i for row in rows for i in row)}
            order = [places[id(item)] for item in items]
            vectors, senses = self._vectors(batch)[order], _senses(batch)[order]
            parts = vectors[:supports], senses[:supports], vectors[supports:], senses[supports:]
            yield episode_loss(*parts, cosine=self.by_cosine) / len(episodes)

    def _batches(self, epoch: int) -> list[list[Item]]:
        items = random.Random(f"{self.settings.seed} {epoch}").sample(self.items, len(self.items))
        size = self.settings.batch_size or 4
        return [items[at : at + size] for at in range(0, len(items), size)]

    def _classifier_loss(self, items: list[Item]) -> Iterator[Tensor]:
        batch = self._collate(pack_rows(items))
        yield any_gold_loss(self._scores(batch, self.classifier), batch.gold) / len(batch.gold)

    def _f1(self) -> float:
        device = self.classifier.weight.device
        table = nn.Embedding.from_pretrained(torch.from_numpy(self.prototypes())).to(device)
        right = [
            batch.gold.gather(1, self._scores(batch, table).argmax(1, keepdim=True))
            for batch in self._stream(self.dev_items)
        ]
        return 100 * float(torch.cat(right).float().mean()) if right else 0.0

    def _scores(self, batch: Batch, table: nn.Embedding) -> Tensor:
        rows = torch.from_numpy(self.rows).to(batch.candidates.device)[batch.candidates]
        owners, places = ((rows >= 0) & (batch.candidates >= 0)).nonzero(as_tuple=True)
        products = (self._vectors(batch)[owners] * table(rows[owners, places])).sum(1)
        return torch.full_like(rows, EXCLUDED, dtype=torch.float).index_put(
            (owners, places), products
        )

    def _item(self, examples: Sequence[Example]) -> Item:
        """The window that the examples share, with them as its only choices."""
        item = self.items[examples[0].window]
        choices = {example.token: item.text.choices[example.token] for example in examples}
        return item._replace(text=replace(item.text, choices=choices))

    def _vectors(self, batch: Batch) -> Tensor:
        return choice_means(self.encoder.words(batch), batch)

    def _collate(self, rows: Sequence[Sequence[Item]]) -> Batch:
        return collate(rows, self.encoder.cutter, self.classifier.weight.device)

    def _stream(self, items: Sequence[Item]) -> Iterator[Batch]:
        rows = pack_rows(items)
        for at in track(range(0, len(rows), 16), "encoding"):
            yield self._collate(rows[at : at + 16])


def _has_choices(item: Item) -> bool:
    return any(token in item.text.choices for token in range(item.window.first, item.window.last))


def _senses(batch: Batch) -> Tensor:
    return batch.candidates.gather(1, batch.gold.int().argmax(1, keepdim=True))[:, 0]
