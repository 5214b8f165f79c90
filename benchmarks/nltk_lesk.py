"""Print the answers of NLTK's Lesk for a Raganato file: nltk_lesk.py XML"""

import sys
from xml.etree import ElementTree

from nltk.corpus import wordnet
from nltk.wsd import lesk

LETTERS = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}

for sentence in ElementTree.parse(sys.argv[1]).iter("sentence"):
    words = [token.get("lemma") for token in sentence]
    for instance in sentence.iter("instance"):
        lemma = instance.get("lemma")
        # Lesk's own `pos` argument would drop satellite adjectives.
        synsets = wordnet.synsets(lemma, LETTERS[instance.get("pos")])
        if synset := lesk(words, lemma, synsets=synsets):
            keys = [one.key() for one in synset.lemmas() if one.name().lower() == lemma]
            if keys:
                print(instance.get("id"), keys[0])
