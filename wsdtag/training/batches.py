"""Labelled documents, cut into windows and packed into batches."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from wsdtag.corpora.labelled import LabelledSentence
from wsdtag.lexicon.lexicon import Lexicon
from wsdtag.model.pieces import MAX_WINDOW, PieceCutter, Window, plan_windows
from wsdtag.text.forms import Forms
from wsdtag.text.tags import CUES, TAGS

ROW_LENGTH = MAX_WINDOW + 2
LONE_SENTENCE_SHARE = 0.1
RIVALS_OF_AN_ENTRY = 10
RECASINGS = ((str.lower, 0.05), (str.upper, 0.02), (str.capitalize, 0.01))
_TAG_BITS = {tag: 1 << number for number, tag in enumerate(TAGS)}


class Choice(NamedTuple):
    """A word's candidate senses. With no gold ones, a teacher's answer is to be copied."""

    tokens: tuple[int, ...]
    candidates: Sequence[int]
    gold: tuple[int, ...]
    rivals: Sequence[int] = ()  # the senses of the other lemmas and parts of speech it could have


@dataclass(slots=True)
class Text:
    """A document's words end to end, with its labels by word."""

    words: list[str]
    sentence_lengths: list[int]
    choices: dict[int, Choice]  # by first token
    tag_bits: NDArray[np.int32]  # (words,): the tags allowed, or 0 for unknown
    cues: NDArray[np.int8]  # (words, CUES): 1, 0, or -1 for unknown
    natural: bool  # whether its senses come at their usual frequencies
    taught: NDArray[np.float16] | None = None  # (words, outputs): a teacher's answers


class Item(NamedTuple):
    """One window of a text."""

    text: Text
    window: Window
    cuts: list[tuple[tuple[int, ...], int]]
    size: int


@dataclass
class Batch:
    """Words are numbered through the batch, and so are choices."""

    pieces: Tensor  # (rows, ROW_LENGTH), as the next three are
    cases: Tensor
    positions: Tensor
    piece_words: Tensor  # the word that a piece belongs to; one past the last word for none
    tag_bits: Tensor  # (words,)
    cues: Tensor  # (words, CUES)
    choice_parts: Tensor  # (2, parts): a choice, and one of its words
    candidates: Tensor  # (choices, most candidates): senses, padded with -1
    gold: Tensor  # like candidates: which are right
    rivals: Tensor  # (choices, most rivals): senses, padded with -1
    natural: Tensor  # (choices,)
    choice_windows: Tensor  # (choices,)
    taught_words: Tensor  # (n,): the words that a teacher answered for
    taught: Tensor  # (n, outputs)


def flatten(sentences: Sequence[LabelledSentence], lexicon: Lexicon, *, natural: bool) -> Text:
    words = [word for sentence in sentences for word in sentence.words]
    lengths = [len(sentence.words) for sentence in sentences]
    tag_bits = np.zeros(len(words), np.int32)
    cues = np.full((len(words), CUES), -1, np.int8)
    choices = {}
    start = 0
    for sentence in sentences:
        for token, tags in sentence.tags.items():
            tag_bits[start + token] = sum(_TAG_BITS[tag] for tag in tags if tag)
        for (token, cue), value in sentence.cues.items():
            cues[start + token, cue] = value
        for tokens, lemma, pos, labels in sentence.instances:
            entry = lexicon.entry(lemma, pos)
            senses = entry.senses if entry else ()
            if gold := tuple(sense for sense in senses if lexicon.sense(sense).key in labels):
                choices[start + tokens[0]] = Choice(tuple(start + t for t in tokens), senses, gold)
        start += len(sentence.words)
    return Text(words, lengths, choices, tag_bits, cues, natural)


def add_rivals(texts: Sequence[Text], forms: Forms) -> None:
    """Raw text gives no lemma, so "men" must be told from "man" as one sense is from another."""

    @cache
    def rivals(word: str, first_sense: int) -> list[int]:
        others = [entry for entry in forms.of(word).entries if entry.senses[0] != first_sense]
        return [sense for entry in others for sense in entry.senses[:RIVALS_OF_AN_ENTRY]]

    for text in texts:
        for token, choice in text.choices.items():
            if len(choice.tokens) == 1:
                found = rivals(text.words[token], choice.candidates[0])
                text.choices[token] = choice._replace(rivals=found)


def cut_items(
    text: Text, cutter: PieceCutter, size: int, vary: random.Random | None = None
) -> Iterator[Item]:
    """A text's windows: as the tagger cuts them, or varied in length and case for training."""
    cuts = [cutter.cut(word) for word in text.words]
    counts = [len(pieces) for pieces, _ in cuts]
    start = sentence = 0
    while sentence < len(text.sentence_lengths):
        run = vary.randint(4, 24) if vary else len(text.sentence_lengths)
        lengths = text.sentence_lengths[sentence : sentence + run]
        alone = vary is not None and vary.random() < LONE_SENTENCE_SHARE
        for local in plan_windows(
            counts[start : start + sum(lengths)], lengths, 0 if alone else size
        ):
            window = Window(*(start + place for place in local))
            chosen = cuts[window.start : window.end]
            for recase, share in RECASINGS if vary else ():
                if vary and vary.random() < share:
                    recased = [cutter.cut(recase(w)) for w in text.words[window.start : window.end]]
                    chosen = recased if _size(recased) <= ROW_LENGTH else chosen
            yield Item(text, window, chosen, _size(chosen))
        start += sum(lengths)
        sentence += run


def _size(cuts: list[tuple[tuple[int, ...], int]]) -> int:
    return sum(len(pieces) for pieces, _ in cuts) + 2


def pack_rows(items: Sequence[Item]) -> list[list[Item]]:
    """Fit items into rows with little padding: the longest first, each where it fits best."""
    rows: list[list[Item]] = []
    by_room: list[list[list[Item]]] = [[] for _ in range(ROW_LENGTH + 1)]
    for item in sorted(items, key=lambda item: -item.size):
        room = next((room for room in range(item.size, ROW_LENGTH) if by_room[room]), ROW_LENGTH)
        if room == ROW_LENGTH:
            rows.append([])
            by_room[room].append(rows[-1])
        row = by_room[room].pop()
        row.append(item)
        by_room[room - item.size].append(row)
    return rows


@dataclass
class _Gathered:
    tag_bits: list[NDArray[np.int32]] = field(default_factory=list)
    cues: list[NDArray[np.int8]] = field(default_factory=list)
    parts: list[tuple[int, int]] = field(default_factory=list)
    choices: list[tuple[Choice, bool, int]] = field(default_factory=list)
    taught_words: list[int] = field(default_factory=list)
    taught: list[NDArray[np.float16]] = field(default_factory=list)
    words: int = 0

    def add(self, text: Text, window: Window) -> None:
        kept = slice(window.first, window.last)
        count = window.last - window.first
        for token in range(window.first, window.last):
            if choice := text.choices.get(token):
                self.parts += [
                    (len(self.choices), self.words + part - window.first)
                    for part in choice.tokens
                    if part < window.last
                ]
                self.choices.append((choice, text.natural, len(self.tag_bits)))
        self.tag_bits.append(text.tag_bits[kept])
        self.cues.append(text.cues[kept])
        if text.taught is not None:
            self.taught_words += range(self.words, self.words + count)
            self.taught.append(text.taught[kept])
        self.words += count


def collate(rows: Sequence[Sequence[Item]], cutter: PieceCutter, device: torch.device) -> Batch:
    grid = np.zeros((4, len(rows), ROW_LENGTH), np.int64)  # piece, case, position, word
    grid[3] = -1
    found = _Gathered()
    for number, row in enumerate(rows):
        place = 0
        for text, window, cuts, size in row:
            cells = [(cutter.opener, 0, -1)]
            for token, (pieces, case) in enumerate(cuts, window.start):
                is_kept = window.first <= token < window.last
                word = found.words + token - window.first if is_kept else -1
                cells += [(piece, case, word) for piece in pieces]
            cells.append((cutter.closer, 0, -1))
            grid[[0, 1, 3], number, place : place + size] = np.array(cells).T
            grid[2, number, place : place + size] = np.arange(size)
            found.add(text, window)
            place += size
    grid[3] %= found.words + 1

    candidates = _padded([choice.candidates for choice, _, _ in found.choices])
    gold = np.zeros(candidates.shape, bool)
    for number, (choice, _, _) in enumerate(found.choices):
        for sense in choice.gold:
            gold[number, choice.candidates.index(sense)] = True
    arrays = (
        *grid,
        np.concatenate(found.tag_bits),
        np.concatenate(found.cues),
        np.array(found.parts, np.int64).reshape(-1, 2).T,
        candidates,
        gold,
        _padded([choice.rivals for choice, _, _ in found.choices]),
        np.array([natural for _, natural, _ in found.choices], bool),
        np.array([window for _, _, window in found.choices], np.int64),
        np.array(found.taught_words, np.int64),
        np.concatenate(found.taught or [np.zeros((0, 0), np.float16)]).astype(np.float32),
    )
    return Batch(*(torch.from_numpy(array).to(device) for array in arrays))


def _padded(rows: Sequence[Sequence[int]]) -> NDArray[np.int64]:
    grid = np.full((len(rows), max(map(len, rows), default=0) or 1), -1)
    for number, row in enumerate(rows):
        grid[number, : len(row)] = row
    return grid


def batches_of(
    texts: Sequence[Text], cutter: PieceCutter, window: int, device: torch.device
) -> Iterator[tuple[list[Item], Batch]]:
    """Texts as the tagger would cut them, with each batch's items in the order of its words."""
    rows = pack_rows([item for text in texts for item in cut_items(text, cutter, window)])
    step = 256 if device.type == "cuda" else 16
    for at in range(0, len(rows), step):
        chosen = rows[at : at + step]
        yield [item for row in chosen for item in row], collate(chosen, cutter, device)


def encode_texts(
    outputs_of: Callable[[Batch], Tensor],
    texts: Sequence[Text],
    cutter: PieceCutter,
    window: int,
    device: torch.device,
) -> NDArray[np.float32]:
    """A network's outputs for every word of the texts, end to end: (words, outputs)."""
    bounds = np.cumsum([0, *(len(text.words) for text in texts)])
    starts = {id(text): start for text, start in zip(texts, bounds[:-1], strict=True)}
    places, outputs = [], []
    for items, batch in batches_of(texts, cutter, window, device):
        places += [starts[id(i.text)] + np.arange(i.window.first, i.window.last) for i in items]
        with torch.inference_mode():
            outputs.append(outputs_of(batch).cpu().numpy())
    return np.concatenate(outputs)[np.argsort(np.concatenate(places))]
