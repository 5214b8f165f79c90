"""The MetricWSD paper's comparison. Models that are already in the work folder are reused."""

import csv
import io
import os
from pathlib import Path

from common import arguments, dataset, print_table, wsdtag

SYSTEMS = {
    "classifier": ["--method", "classifier", "--batch-size", 32],
    "frozen": ["--method", "frozen"],
    "metric-balanced": ["--method", "metric"],
    "metric-uniform": ["--method", "metric", "--sampling", "uniform"],
    "cosine-balanced": ["--method", "metric", "--similarity", "cosine"],
    "cosine-uniform": ["--method", "metric", "--similarity", "cosine", "--sampling", "uniform"],
}


def compare(keys: Path, systems: list[str], by: str, *options: object) -> None:
    """Each cell is F1, then the 95% interval of its difference from the first system."""
    output = wsdtag("score", keys, *systems, "--by", by, *options)
    cells: dict[str, list[str]] = {}
    for row in csv.DictReader(io.StringIO(output), dialect=csv.excel_tab):
        gap = f"{float(row['difference_low']):+} to {float(row['difference_high']):+}"
        own = cells.setdefault(f"{row['group']} ({row['instances']})", [])
        own.append(f"{row['f1']} ({gap})" if own else row["f1"])
    print_table([by, *systems], [(group, *own) for group, own in cells.items()])


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("work", type=Path, help="a folder for the models, answers and pictures")
    parser.add_argument("--encoder", default="sentence-transformers/all-MiniLM-L6-v2")
    parser.add_argument("--learning-rate", default=5e-5)
    parser.add_argument("--minutes", default=20, help="of training, for each system")
    args = parser.parse_args()
    xml, keys = dataset(args.data.resolve(), "ALL")
    dev, dev_keys = dataset(args.data.resolve(), "semeval2007")
    args.work.mkdir(parents=True, exist_ok=True)
    os.chdir(args.work)
    common = [
        "--encoder",
        args.encoder,
        "--learning-rate",
        args.learning_rate,
        "--minutes",
        args.minutes,
    ]

    def answer(name: str, *options: object) -> None:
        model = Path("models", name)
        if not model.exists():
            wsdtag("train", "-o", model, "--dev", dev, "--dev-keys", dev_keys, "--resume", *options)
        if not Path(name).exists():
            wsdtag("annotate", xml, "--model", model, "-o", name)

    for name, options in SYSTEMS.items():
        answer(name, *options, *common)
    for by in ("dataset", "pos", "word-frequency", "sense-frequency"):
        compare(keys, list(SYSTEMS), by, "--plot", f"{by}.png")
    for kind in ("metric", "cosine"):
        for first in ("frozen", f"{kind}-uniform"):
            compare(keys, [first, f"{kind}-balanced"], "sense-frequency")
    models = ["--model", "models/classifier", "--model", "models/metric-balanced"]
    wsdtag("plot", "note", "--pos", "VERB", *models, "-o", "note.png")
    answer("frozen-bert-base", "--method", "frozen")
    print("frozen bert-base-uncased:", wsdtag("score", keys, "frozen-bert-base").split()[-1])


if __name__ == "__main__":
    main()
