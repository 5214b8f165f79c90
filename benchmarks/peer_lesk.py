"""Print NLTK's or pywsd's Lesk answers for a Raganato file: peer_lesk.py nltk|pywsd XML"""

import sys
from xml.etree import ElementTree

LETTERS = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}


def main(package: str, xml: str) -> None:
    if package == "nltk":
        from nltk.corpus import wordnet
        from nltk.wsd import lesk

        def choose(words: list[str], lemma: str, pos: str):
            # Its own `pos` argument would drop satellite adjectives.
            return lesk(words, lemma, synsets=wordnet.synsets(lemma, pos))
    else:
        from pywsd.lesk import simple_lesk

        def choose(words: list[str], lemma: str, pos: str):
            return simple_lesk(" ".join(words), lemma, pos, context_is_lemmatized=True)

    for sentence in ElementTree.parse(xml).iter("sentence"):
        words = [token.get("lemma") for token in sentence]
        for instance in sentence.iter("instance"):
            lemma = instance.get("lemma")
            synset = choose(words, lemma, LETTERS[instance.get("pos")])
            keys = (
                [one.key() for one in synset.lemmas() if one.name().lower() == lemma]
                if synset
                else []
            )
            if keys:
                print(instance.get("id"), keys[0])


if __name__ == "__main__":
    main(*sys.argv[1:])
