"""What a WordNet sense key says by itself."""

KEY_TYPES = {"1": "NOUN", "2": "VERB", "3": "ADJ", "4": "ADV", "5": "ADJ"}


def key_word(key: str) -> tuple[str, str] | None:
    """The lemma and part of speech that a key names, or None for a user's own label."""
    lemma, _, rest = key.partition("%")
    return (lemma, KEY_TYPES[rest[0]]) if rest[:1] in KEY_TYPES else None
