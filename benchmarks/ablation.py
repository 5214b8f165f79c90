"""What each part of the default recipe adds, on development data. Finished runs are reused."""

from dataclasses import replace
from pathlib import Path

import numpy as np
from common import arguments, dataset, print_table

from wsdtag import Tagger
from wsdtag.corpora.cases import answer_cases, cases_of, development_scores
from wsdtag.corpora.training_data import TrainingData, load_training_data
from wsdtag.methods.prototype import PrototypeMethod, Scoring
from wsdtag.training.export import export_encoder, pack_table
from wsdtag.training.network import SCALE, Network
from wsdtag.training.prototype_run import add_treebank, train_network
from wsdtag.training.request import Request
from wsdtag.training.settings import Settings

SMALL = Settings(encoder="sentence-transformers/all-MiniLM-L6-v2", epochs=1)
UNDEFINED = replace(SMALL, definition_encoder=None)
CORPUS_ALONE = replace(UNDEFINED, wordnet_examples=False)
RUNS = {  # each takes one more part away
    "with the teacher": SMALL,
    "without the teacher": SMALL,
    "and without definitions": UNDEFINED,
    "and without WordNet's examples": CORPUS_ALONE,
    "and without the episodic loss": replace(CORPUS_ALONE, episodic_weight=0),
}
TAUGHT_WORDS = 500_000
COLUMNS = ("f1", "f1_first_sense_wrong", "f1_unseen_sense")


def scores(method: PrototypeMethod, data: TrainingData) -> list[float | None]:
    found = development_scores(answer_cases(method, cases_of(data.dev, data.lexicon)))
    return [found[column] for column in COLUMNS]


def bare_method(network: Network, data: TrainingData) -> PrototypeMethod:
    """The int8 encoder and the learned prototypes, with nothing that export adds to them."""
    session, _, _ = export_encoder(
        network.encoder, network.output, data, SMALL.window, quantize=True
    )
    rows = data.lexicon.sense_synset
    table = pack_table(
        SCALE * network.table().numpy(), rows, np.zeros(len(rows), "f"), unit_vectors=True
    )
    return PrototypeMethod(data.lexicon, session, table, Scoring())


def shipped_rows(data: TrainingData) -> list[tuple[object, ...]]:
    """The shipped model, given less and less context."""
    method = Tagger().method
    rows = [("the shipped model", *scores(method, data))]
    method.scoring = method.scoring._replace(topic=0, discourse=0)
    rows.append(("with only the word's window", *scores(method, data)))
    method.session.window = 0
    return [*rows, ("with only its sentence", *scores(method, data))]


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--only", action="append", choices=RUNS, help="one run; repeatable")
    args = parser.parse_args()
    data = load_training_data(None, dataset(args.data, "semeval2007"))
    request = Request(Path(), treebank=args.data / "ud-ewt/en_ewt-ud-train.conllu.gz", resume=True)
    treebank = add_treebank(request, data)
    texts = tuple(sorted((args.data / "unlabelled").glob("*.gz")))
    rows = []
    for name in args.only or RUNS:
        run = replace(request, output=args.data / name, settings=RUNS[name])  # names the checkpoint
        if name == "with the teacher":
            run = replace(run, unlabelled=texts, unlabelled_words=TAUGHT_WORDS)
        network, _ = train_network(run, data, treebank)
        rows.append((name, *scores(bare_method(network, data), data)))
    print_table(["", "F1", "First sense wrong", "Sense unseen"], rows + shipped_rows(data))


if __name__ == "__main__":
    main()
