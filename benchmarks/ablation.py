"""What each part of the default recipe adds, on development data, with a small and short run."""

import json
from pathlib import Path

from common import arguments, dataset, print_table, wsdtag

from wsdtag import Tagger
from wsdtag.corpora.cases import answer_cases, cases_of, development_scores
from wsdtag.corpora.training_data import load_training_data

RUNS = {
    "the recipe with no teacher": [],
    "without definitions": ["--definition-encoder", "none"],
    "without WordNet's examples": ["--no-wordnet-examples"],
    "without the episodic loss": ["--episodic-weight", 0],
}
COLUMNS = ("f1", "f1_first_sense_wrong", "f1_unseen_sense")


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("work", type=Path, help="a folder for the models; finished ones are reused")
    args = parser.parse_args()
    dev = dataset(args.data, "semeval2007")
    common = [
        "--encoder", "sentence-transformers/all-MiniLM-L6-v2", "--epochs", 1, "--support-weight", 0,
        "--dev", dev[0], "--dev-keys", dev[1], "--resume",
        "--treebank", args.data / "ud-ewt/en_ewt-ud-train.conllu.gz",
    ]  # fmt: skip
    texts = [
        item
        for path in sorted((args.data / "unlabelled").glob("*.gz"))
        for item in ("--unlabelled", path)
    ]
    scores = {}
    for number, (name, options) in enumerate(
        (RUNS | {"with the teacher": [*texts, "--unlabelled-words", 500_000]}).items()
    ):
        model = args.work / str(number)
        if not model.exists():
            wsdtag("train", "-o", model, *common, *options)
        scores[name] = json.loads((model / "manifest.json").read_text())["development"]

    method = Tagger().method
    documents = load_training_data(None, dev).dev
    cases = list(cases_of(documents, method.lexicon))
    scores["the shipped model"] = development_scores(answer_cases(method, cases))
    method.scoring = method.scoring._replace(discourse=0)
    scores["shipped, without the passage"] = development_scores(answer_cases(method, cases))
    method.session.window = 0
    cases = list(cases_of(documents, method.lexicon))
    scores["shipped, each sentence alone"] = development_scores(answer_cases(method, cases))
    rows = [(name, *(score[column] for column in COLUMNS)) for name, score in scores.items()]
    print_table(["", "F1", "first sense wrong", "sense unseen"], rows)


if __name__ == "__main__":
    main()
