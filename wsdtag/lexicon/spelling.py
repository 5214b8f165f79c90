"""What counts as the same spelling, and English's regular inflections."""

import unicodedata

_PLAIN_PUNCTUATION = str.maketrans(
    dict.fromkeys("\u2018\u2019\u02bc\u00b4", "'")
    | dict.fromkeys("\u201c\u201d\u201e\u00ab\u00bb", '"')
    | dict.fromkeys("\u2010\u2011", "-")
    | dict.fromkeys("\u2013\u2014", "--")
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", "")
)

# WordNet's rules of detachment, as (ending, replacement, part of speech).
_DEGREES = [("er", ""), ("er", "e"), ("ier", "y"), ("est", ""), ("est", "e"), ("iest", "y")]
_PLURALS = [
    ("s", ""), ("ses", "s"), ("xes", "x"), ("zes", "z"), ("ches", "ch"), ("shes", "sh"),
    ("oes", "o"), ("ies", "y"),
]  # fmt: skip
_TENSES = [("ed", "e"), ("ed", ""), ("ied", "y"), ("ing", "e"), ("ing", "")]
_RULES = [
    (ending, replacement, pos)
    for pos, rules in {
        "NOUN": [*_PLURALS, ("men", "man")],
        "VERB": _PLURALS + _TENSES,
        "ADJ": _DEGREES,
        "ADV": _DEGREES,
    }.items()
    for ending, replacement in rules
]
_RULES_BY_LAST_LETTER = {
    letter: [rule for rule in _RULES if rule[0][-1] == letter] for letter in "sndgrt"
}


def plain(word: str) -> str:
    """Undo typography: curly quotes, ligatures, decomposed accents and invisible characters."""
    if word.isascii():
        return word
    encodable = word.encode(errors="replace").decode()  # lone surrogates
    return unicodedata.normalize("NFKC", encodable.translate(_PLAIN_PUNCTUATION))


def fold(text: str) -> str:
    """The look-up form of a word or lemma: lower case, no accents, spaces between its parts."""
    if not text.isascii():
        decomposed = unicodedata.normalize("NFD", plain(text))
        text = "".join(char for char in decomposed if not unicodedata.combining(char))
    text = text.lower()
    if text.isalpha():
        return text
    return " ".join(text.replace("_", " ").replace("-", " ").replace("'s", " 's").split())


def regular_bases(form: str) -> list[tuple[str, str]]:
    """The (base, part of speech) pairs of which a folded form would be a regular inflection."""
    if form.endswith("ss"):
        return []
    return [
        (form[: -len(ending)] + replacement, pos)
        for ending, replacement, pos in _RULES_BY_LAST_LETTER.get(form[-1:], ())
        if form.endswith(ending) and len(form) - len(ending) + len(replacement) > 1
    ]
