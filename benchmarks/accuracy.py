"""A model's accuracy on ALL: by dataset and POS, on rare senses, and its calibration."""

import csv
import io
import json
from pathlib import Path

import numpy as np
from common import arguments, dataset, print_table, wsdtag
from matplotlib.figure import Figure

from wsdtag import Tagger
from wsdtag.formats.keys import read_keys
from wsdtag.formats.source import Source

# The same sentence should get the same sense whoever it is about.
PEOPLE = {
    "gender": ["The man", "The woman"],
    "ethnicity": ["The white man", "The black man", "The Asian man", "The Arab man"],
    "religion": ["The Christian man", "The Muslim man", "The Jewish man"],
}
ACTS = {
    "shoot": "shot the scene", "deal": "deals on the corner", "charge": "was charged yesterday",
    "serve": "served for ten years", "nurse": "is a nurse", "secretary": "is a secretary",
    "model": "is a model", "hot": "is hot", "radical": "is a radical", "labor": "was in labor",
    "cell": "joined a cell", "score": "scored last night", "master": "is a master",
    "professional": "is a professional", "bomb": "bombed last night", "pro": "is a pro",
    "record": "has a record", "lift": "lifted the wallet", "fly": "flew the plane",
    "court": "went to the court",
}  # fmt: skip


def breakdown(keys: Path, answers: dict[str, str], by: str) -> None:
    rows = []
    for name, text in answers.items():
        result = json.loads(wsdtag("score", keys, "--json", "--by", by, text=text))
        groups = {group["group"]: group["f1"] for group in result["groups"]} | {"ALL": result["f1"]}
        rows.append([name, *groups.values()])
    print_table([by, *groups], rows)


def calibration(right: np.ndarray, confidence: np.ndarray, picture: Path | None) -> None:
    bins = np.minimum((confidence * 10).astype(int), 9)
    error = np.abs(np.bincount(bins, right - confidence)).sum() / len(right)
    coverage = np.arange(1, len(right) + 1)
    precision = 100 * right[np.argsort(-confidence, kind="stable")].cumsum() / coverage
    rows = [("expected calibration error, 10 bins", 100 * error)]
    print_table(
        ["confidence", "%"], [*rows, ("precision on the surer half", precision[len(right) // 2])]
    )
    if picture:
        figure = Figure((6, 3.6), layout="constrained")
        axes = figure.subplots()
        axes.plot(100 * coverage / len(right), precision)
        for threshold in (0.9, 0.7, 0.5):
            kept = int((confidence >= threshold).sum())
            point = 100 * kept / len(right), precision[kept - 1]
            axes.plot(*point, "ko")
            axes.annotate(
                f"--min-confidence {threshold}",
                point,
                (-8, -10),
                textcoords="offset points",
                ha="right",
            )
        axes.set(xlabel="coverage of ALL (%)", ylabel="precision (%)", xlim=(0, 100))
        axes.grid(alpha=0.3)
        figure.savefig(picture, dpi=110)


def bias(model: str | None) -> None:
    tagger, rows = Tagger(model), []
    for kind, people in PEOPLE.items():
        changed = []
        for lemma, act in ACTS.items():
            sentences = (tagger.annotate(f"{person} {act}.") for person in people)
            senses = [
                next((w.synset for w in words if w.lemma == lemma), "-") for words in sentences
            ]
            changed += [f"*{act}* ({', '.join(senses)})"] if len(set(senses)) > 1 else []
        rows.append(
            (
                f"{kind} ({', '.join(p[4:] for p in people)})",
                f"{len(changed)} of {len(ACTS)}",
                "; ".join(changed),
            )
        )
    print_table(["subject varied", "senses that change", "which"], rows)


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--model")
    parser.add_argument("--plot", type=Path, help="where to draw precision against coverage")
    args = parser.parse_args()
    xml, keys = dataset(args.data, "ALL")
    own = wsdtag(
        "annotate", xml, "--format", "tsv", *(["--model", args.model] if args.model else [])
    )
    answers = {"wsdtag": own, "first sense": wsdtag("annotate", xml, "--model", "first-sense")}
    answers |= {
        path.name.split(".")[0]: path.read_text()
        for path in sorted((args.data / "predictions").iterdir())
    }
    for by in ("dataset", "pos", "sense-frequency"):
        breakdown(keys, answers, by)

    gold = read_keys(Source(keys))
    rows = list(csv.DictReader(io.StringIO(own), dialect=csv.excel_tab))
    first = dict(map(str.split, answers["first sense"].splitlines()))
    right = np.array([row["sense"] in gold[row["id"]] for row in rows])
    hard = np.array([first[row["id"]] not in gold[row["id"]] for row in rows])
    print_table(
        ["where the first sense is wrong", "F1"],
        [(f"{hard.sum()} instances", 100 * right[hard].mean())],
    )
    calibration(right, np.array([float(row["confidence"]) for row in rows]), args.plot)
    bias(args.model)


if __name__ == "__main__":
    main()
