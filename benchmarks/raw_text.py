"""How much accuracy is lost when tokens, lemmas and parts of speech are not given."""

import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from common import arguments, dataset, print_table

from wsdtag import Tagger, Word
from wsdtag.corpora.cases import answer_cases, cases_of
from wsdtag.corpora.keyed import read_keyed_corpus
from wsdtag.corpora.labelled import Instance, LabelledDocument
from wsdtag.corpora.nltk_data import corpus_reader
from wsdtag.corpora.training_data import load_training_data
from wsdtag.formats.conllu import read_blocks
from wsdtag.formats.source import Source

NO_SPACE_BEFORE = re.compile(r"[,.;:!?)\]%]+|'(s|re|ve|ll|d|m)?|n't|''")
NO_SPACE_AFTER = ("(", "[", "$", "``", "`")
SPELLINGS = {"``": '"', "''": '"', "`": "'", "-LRB-": "(", "-RRB-": ")"}
COARSE = {"PROPN": "NOUN", "AUX": "VERB"}
CLOSED_CLASSES = ("ADP", "CCONJ", "DET", "INTJ", "PART", "PRON", "SCONJ")


class Gold(NamedTuple):
    start: int
    end: int
    instance: Instance


def running_text(document: LabelledDocument) -> tuple[str, list[Gold]]:
    """The document as one paragraph of ordinary text, and where its instances are."""
    text, gold, quote_open, glue = "", [], False, True
    for sentence in document.sentences:
        spans = []
        for word in sentence.words:
            is_quote = word in ("``", "''", '"')  # some datasets have one mark for both ends
            closes = quote_open if is_quote else bool(NO_SPACE_BEFORE.fullmatch(word))
            quote_open ^= is_quote
            text += "" if glue or closes else " "
            spelled = SPELLINGS.get(word, word)
            spans.append((len(text), len(text) + len(spelled)))
            text += spelled
            glue = not closes if is_quote else word in NO_SPACE_AFTER
        gold += [Gold(spans[i.tokens[0]][0], spans[i.tokens[-1]][1], i) for i in sentence.instances]
    return text, gold


def function_words(treebank: Path) -> set[str]:
    """The forms that the treebank mostly tags with a closed class. They are meant to get no row."""
    votes = Counter[str]()
    for block in read_blocks(Source(treebank)):
        for word in block.words:
            votes[word["form"].lower()] += 1 if word["upos"] in CLOSED_CLASSES else -1
    return set(+votes)


def outcome(gold: Gold, words: Sequence[Word]) -> str:
    rows = [word for word in words if word.start < gold.end and gold.start < word.end]
    if any(row.sense in gold.instance.labels for row in rows):
        return "right"
    if not rows:
        return "no row"
    if any((row.lemma, row.pos) == (gold.instance.lemma, gold.instance.pos) for row in rows):
        return "same lemma, other sense"
    if "_" in gold.instance.lemma and len(rows[0].tokens) == 1:
        return "multiword missed"
    if any(len(row.tokens) > 1 for row in rows):
        return "multiword where gold has none, or another"
    return "other part of speech" if rows[0].pos != gold.instance.pos else "other lemma"


def raw_accuracy(
    tagger: Tagger, documents: Sequence[LabelledDocument], senseless: set[str], show: bool
) -> None:
    marked = answer_cases(tagger.method, cases_of(documents, tagger.lexicon))
    texts = list(map(running_text, documents))
    results = [
        (outcome(item, words), text[max(item.start - 40, 0) : item.end + 30], item, words)
        for (text, gold), words in zip(texts, tagger.pipe(t for t, _ in texts), strict=True)
        for item in gold
    ]
    lost = Counter[str]()
    for answer, (cause, context, item, words) in zip(marked, results, strict=True):
        if answer.right and cause != "right":
            lemma = item.instance.lemma
            if cause == "no row" and (lemma in senseless or lemma[0].isdigit()):
                cause = "no row for a function word or a numeral"
            lost[f"lost: {cause}"] += 1
            if show:
                rows = [
                    (w.lemma, w.pos) for w in words if w.start < item.end and item.start < w.end
                ]
                print(cause, item.instance[1:3], rows, context, sep=" | ")
        lost["gained"] += cause == "right" and not answer.right
    counts = {
        "right with gold markup": sum(answer.right for answer in marked),
        "right from raw text": sum(cause == "right" for cause, *_ in results),
    } | dict(lost.most_common())
    print_table(
        ["wsdtag", "% of instances"], [(k, 100 * n / len(marked)) for k, n in counts.items()]
    )


def nltk_accuracy(treebank: Path, tagger: Tagger, documents: Sequence[LabelledDocument]) -> None:
    """NLTK's perceptron tagger trained on the treebank, then morphy, then the first sense."""
    from nltk.tag.perceptron import PerceptronTagger
    from nltk.tokenize import NLTKWordTokenizer, PunktSentenceTokenizer

    random.seed(0)
    perceptron, wordnet = PerceptronTagger(load=False), corpus_reader("wordnet")
    blocks = read_blocks(Source(treebank))
    perceptron.train([[(w["form"], w["upos"]) for w in block.words] for block in blocks])
    letters = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}

    def first_sense(lemma: str | None, pos: str) -> str:
        entry = tagger.lexicon.entry(lemma, pos) if lemma else None
        return tagger.lexicon.key(entry.senses[0]) if entry else ""

    def tag(text: str) -> Iterator[tuple[int, str]]:
        for start, end in PunktSentenceTokenizer().span_tokenize(text):
            spans = list(NLTKWordTokenizer().span_tokenize(text[start:end]))
            tagged = perceptron.tag([text[start + a : start + b] for a, b in spans])
            for (place, _), (word, upos) in zip(spans, tagged, strict=True):
                if (pos := COARSE.get(upos, upos)) in letters:
                    yield (
                        start + place,
                        first_sense(wordnet.morphy(word.lower(), letters[pos]), pos),
                    )

    marked, raw = [], []
    for text, gold in map(running_text, documents):
        senses = dict(tag(text))
        marked += [first_sense(i.lemma, i.pos) in i.labels for _, _, i in gold]
        raw += [senses.get(start) in instance.labels for start, _, instance in gold]
    rows = [("right with gold markup", marked), ("right from raw text", raw)]
    print_table(
        ["NLTK, first sense", "% of instances"], [(k, 100 * sum(v) / len(v)) for k, v in rows]
    )


def treebank_accuracy(tagger: Tagger, treebank: Path, show: bool) -> None:
    """Each document as raw text, with its own spacing and paragraphs."""
    texts: list[str] = []
    gold: list[dict[tuple[int, int], str]] = []
    for block in read_blocks(Source(treebank)):
        if block.opens_document:
            texts.append("")
            gold.append({})
        texts[-1] += "\n\n" if any(line.startswith("# newpar") for line in block.lines) else " "
        place = len(texts[-1])
        texts[-1] += next(line for line in block.lines if line.startswith("# text = "))[9:]
        for word in block.words:
            start = texts[-1].index(word["form"], place)
            place = start + len(word["form"])
            gold[-1][start, place] = word["upos"]
    same_pos, covered, mistakes = [], [], Counter[tuple[str, str, str]]()
    for text, tags, words in zip(texts, gold, tagger.pipe(texts), strict=True):
        for word in words:
            if upos := tags.get((word.start, word.end)):
                same_pos.append(COARSE.get(upos, upos) == word.pos)
                mistakes[word.lemma, word.pos, upos] += not same_pos[-1]
        inside = {place for word in words for span in word.spans for place in range(*span)}
        for (start, end), upos in tags.items():
            if upos in ("NOUN", "VERB", "ADJ"):
                covered.append(start in inside)
                mistakes[text[start:end].lower(), "no row", upos] += not covered[-1]
    if show:
        print(mistakes.most_common(80))
    rows = [
        ("single-word rows with the gold POS", same_pos),
        ("nouns, verbs and adjectives in a row", covered),
    ]
    print_table(["EWT dev", "%"], [(name, 100 * sum(marks) / len(marks)) for name, marks in rows])


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--model")
    parser.add_argument(
        "--dev", action="store_true", help="use development data, and list mistakes"
    )
    args = parser.parse_args()
    tagger = Tagger(args.model)
    if args.dev:
        documents = load_training_data(None, dataset(args.data, "semeval2007")).dev
    else:
        documents = read_keyed_corpus(*dataset(args.data, "ALL"))
    treebank = args.data / "ud-ewt/en_ewt-ud-train.conllu.gz"
    raw_accuracy(tagger, documents, function_words(treebank), args.dev)
    treebank_accuracy(tagger, args.data / "ud-ewt/en_ewt-ud-dev.conllu.gz", args.dev)
    if not args.dev:
        nltk_accuracy(treebank, tagger, documents)


if __name__ == "__main__":
    main()
