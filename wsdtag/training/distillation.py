"""A teacher's answers on plain text, cached on disk, as texts for a student."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from wsdtag.corpora.labelled import LabelledSentence
from wsdtag.corpora.unlabelled import Stretch
from wsdtag.formats.destination import whole_file
from wsdtag.lexicon.lexicon import Lexicon
from wsdtag.parallel import Workers
from wsdtag.progress import say, track
from wsdtag.text.forms import Forms
from wsdtag.text.multiwords import adjacent_matches
from wsdtag.text.tags import CUES, HEAD_WIDTH, OPENS_MULTIWORD, TAGS, WORDNET_POS
from wsdtag.training.batches import Choice, Text, encode_texts, flatten
from wsdtag.training.network import Network
from wsdtag.training.request import digest

SHARD_TOKENS = 25_000


def label_with_teacher(
    teacher: Network,
    window: int,
    stretches: Iterable[Stretch],
    token_limit: int | None,
    lexicon: Lexicon,
    cache: Path,
) -> list[Text]:
    """`cache` is this teacher's own folder. A later run with a higher limit reuses its shards."""
    cache.mkdir(exist_ok=True)
    for layer in teacher.encoder.layers:
        layer.to(teacher.encoder.dtype)
    device = teacher.output.weight.device
    forms = Forms(lexicon)

    def label(shard: list[Stretch]) -> list[Text]:
        texts = [flatten(list(map(LabelledSentence, s)), lexicon, natural=False) for s in shard]
        path = cache / f"{digest(json.dumps(shard))}.npy"
        if not path.exists():
            outputs = encode_texts(
                teacher.word_outputs, texts, teacher.encoder.cutter, window, device
            )
            with whole_file(path) as partial, partial.open("wb") as stream:
                np.save(stream, outputs.astype(np.float16))
            say(f"the teacher has labelled part {shards.index(shard) + 1} of {len(shards)}")
        bounds = np.cumsum([len(text.words) for text in texts])[:-1]
        for text, answers in zip(texts, np.split(np.load(path), bounds), strict=True):
            text.taught = answers
            text.choices = _choices(text, answers, forms)
        return texts

    shards = list(_shards(stretches, token_limit))
    threads = torch.get_num_threads()
    torch.set_num_threads(1)  # a shard for each core is faster than all cores on each shard
    try:
        with Workers(threads if device.type == "cpu" else 1) as workers:
            labelled = track(workers.map(label, shards), "labelling", len(shards))
            return [text for texts in labelled for text in texts]
    finally:
        torch.set_num_threads(threads)


def _shards(stretches: Iterable[Stretch], token_limit: int | None) -> Iterator[list[Stretch]]:
    shard: list[Stretch] = []
    tokens = full_shards = 0
    for stretch in stretches:
        shard.append(stretch)
        tokens += sum(map(len, stretch))
        if token_limit is not None and tokens >= token_limit:
            break
        if tokens >= (full_shards + 1) * SHARD_TOKENS:
            yield shard
            shard, full_shards = [], full_shards + 1
    if shard:
        yield shard


def _choices(text: Text, answers: NDArray[np.float16], forms: Forms) -> dict[int, Choice]:
    """The senses that each word may have under the teacher's tag, whichever its lemma is."""
    tags = answers[:, -HEAD_WIDTH:-CUES].argmax(1).tolist()
    word_forms = list(map(forms.of, text.words))
    choices = {}
    for token, (form, tag) in enumerate(zip(word_forms, tags, strict=True)):
        if readings := form.readings.get(WORDNET_POS.get(TAGS[tag], "")):
            senses = readings[0].entry.senses
            if len(readings) > 1:
                senses = [sense for reading in readings for sense in reading.entry.senses]
            choices[token] = Choice((token,), senses, ())
    for tokens, entry in adjacent_matches(forms.lexicon, text.words, word_forms, 0, len(tags)):
        if answers[tokens[0], OPENS_MULTIWORD - CUES] > 0:
            choices[tokens[0]] = Choice(tokens, entry.senses, ())
    return choices
