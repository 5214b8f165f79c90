"""NLTK's data packages, fetched when they are absent."""

from typing import Any

from wsdtag.errors import WsdtagError


def corpus_reader(name: str) -> Any:
    """NLTK's reader for a corpus."""
    import nltk

    reader = getattr(nltk.corpus, name)
    try:
        reader.ensure_loaded()
    except LookupError:
        if not nltk.download(name, quiet=True):
            raise WsdtagError(
                f"NLTK's '{name}' data is not installed and could not be fetched. Run "
                f"'python -m nltk.downloader {name}', or set NLTK_DATA to a folder that has it."
            ) from None
    return reader
