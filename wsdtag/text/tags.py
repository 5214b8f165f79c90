"""What the encoder predicts of each token, besides its sense vector."""

# UPOS, with two classes split off that decide whether a word gets a sense.
TAGS = (
    "NOUN", "PROPN", "VERB", "COPULA", "ADJ", "ADV", "NUM", "AUX", "PARTICLE", "ADP", "DET",
    "PRON", "PART", "CCONJ", "SCONJ", "INTJ", "PUNCT", "SYM", "X",
)  # fmt: skip
UPOS = {tag: tag for tag in TAGS} | {"COPULA": "AUX", "PARTICLE": "ADP"}
WORDNET_POS = {
    "NOUN": "NOUN", "PROPN": "NOUN", "VERB": "VERB", "COPULA": "VERB", "ADJ": "ADJ", "ADV": "ADV",
}  # fmt: skip

# Yes-or-no cues, as columns after the tags.
CUES = 4
OPENS_MULTIWORD, CONTINUES_MULTIWORD, UNLISTED_NAME, INFLECTED = range(CUES)
HEAD_WIDTH = len(TAGS) + CUES

UNSURE = "?"  # after AUX or ADP: the input has no parse to tell a copula or a particle by


def treebank_tag(upos: str, relation: str) -> str:
    """The tag of a Universal Dependencies token."""
    if relation == "_" and upos in ("AUX", "ADP"):
        return upos + UNSURE
    if relation == "compound:prt":
        return "PARTICLE"
    return "COPULA" if relation == "cop" and upos == "AUX" else upos


_PENN = {
    "NN": "NOUN", "NP": "NOUN", "VB": "VERB", "MD": "VERB", "JJ": "ADJ", "RB": "ADV", "WR": "ADV",
    "IN": "ADP", "DT": "DET", "WD": "DET", "PD": "DET", "EX": "DET", "PR": "PRON", "PP": "PRON",
    "WP": "PRON", "CC": "CCONJ", "CD": "NUM", "TO": "PART", "PO": "PART", "RP": "PART",
}  # fmt: skip
_COARSER = {
    "PROPN": "NOUN", "COPULA": "VERB", "AUX": "VERB", "SCONJ": "ADP", "PARTICLE": "PART",
    "SYM": "PUNCT", "INTJ": "X",
}  # fmt: skip


def penn_to_upos(tag: str) -> str:
    return _PENN.get(tag[:2], "X" if tag.isalpha() else "PUNCT")


def coarse(tag: str) -> str:
    """A tag with only the distinctions that Raganato XML's twelve tags make."""
    return _COARSER.get(tag, tag)
