"""A Raganato file joined with its keys."""

from pathlib import Path

from wsdtag.corpora.labelled import Instance, LabelledDocument, LabelledSentence
from wsdtag.document import Sentence
from wsdtag.errors import WsdtagError
from wsdtag.formats.keys import Keys, read_keys
from wsdtag.formats.raganato import read_raganato
from wsdtag.formats.source import Source
from wsdtag.lexicon.lexicon import POS_TAGS


def read_keyed_corpus(xml: Path, key_file: Path) -> list[LabelledDocument]:
    """The corpus, with those of its instances that have a key."""
    keys = read_keys(Source(key_file))
    documents = [
        LabelledDocument(doc, [_labelled(sentence, keys, xml) for sentence in sentences])
        for doc, sentences in read_raganato(Source(xml))
    ]
    if not any(sentence.instances for document in documents for sentence in document.sentences):
        raise WsdtagError(
            f"{key_file} has no id of any <instance> in {xml}. Give the keys of that corpus."
        )
    return documents


def _labelled(sentence: Sentence, keys: Keys, xml: Path) -> LabelledSentence:
    instances = []
    for tokens, lemma, pos, instance_id in sentence.targets or ():
        if instance_id not in keys:
            continue
        if pos not in POS_TAGS:
            raise WsdtagError(
                f"{xml}: instance {instance_id} has pos '{pos}'. Use NOUN, VERB, ADJ or ADV."
            )
        lemma = lemma.lower().replace(" ", "_")
        instances.append(Instance(tokens, lemma, pos, tuple(keys[instance_id])))
    return LabelledSentence(sentence.tokens, instances, upos=sentence.tags)
