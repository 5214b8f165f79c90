"""Frozen sentence embeddings of WordNet's definitions, computed once and cached."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

BATCH_SIZE = 128
MAX_PIECES = 64


def embed_definitions(
    texts: Sequence[str], encoder: str, cache: Path, device: torch.device, dtype: torch.dtype
) -> torch.Tensor:
    """Return one unit vector per text: (texts, encoder width)."""
    digest = hashlib.sha256("\n".join([encoder, *texts]).encode()).hexdigest()[:16]
    path = cache / f"definitions-{digest}.npy"
    if not path.exists():
        tokenizer = AutoTokenizer.from_pretrained(encoder)
        model = AutoModel.from_pretrained(encoder).to(device, dtype).eval()
        pieces = tokenizer(list(texts), truncation=True, max_length=MAX_PIECES)["input_ids"]
        by_length = np.argsort([len(ids) for ids in pieces], kind="stable")
        vectors = np.zeros((len(texts), model.config.hidden_size), np.float16)
        for start in range(0, len(texts), BATCH_SIZE):
            rows = by_length[start : start + BATCH_SIZE]
            batch = tokenizer.pad({"input_ids": [pieces[row] for row in rows]}, return_tensors="pt")
            with torch.inference_mode():
                states = model(**batch.to(device)).last_hidden_state.float()
            summed = (states * batch["attention_mask"][..., None]).sum(1)
            vectors[rows] = torch.nn.functional.normalize(summed).cpu().numpy()
        np.save(path, vectors)
    return torch.from_numpy(np.load(path))
