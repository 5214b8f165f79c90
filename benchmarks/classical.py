"""Every classical method's accuracy, training time and speed, beside the default model's."""

import tempfile
from pathlib import Path

from common import (
    WSDTAG,
    arguments,
    dataset,
    f1,
    nltk_lesk,
    plain_text,
    print_table,
    timed,
    words_in,
    wsdtag,
)

from wsdtag.corpora import making
from wsdtag.corpora.keyed import read_keyed_corpus
from wsdtag.corpora.nltk_data import corpus_reader

TRAINED = ("naive-bayes", "decision-list", "knn")
RAW_WORDS = 20_000
# Two seeds a sense, chosen by thinking of the senses and not by trying them.
SEEDS = {
    "line": {"phone": ("telephone", "call"), "product": ("product", "sell")},
    "watermoney": {"water": ("drink", "river"), "money": ("spend", "pay")},
    "doorbook": {"door": ("open", "knock"), "book": ("read", "write")},
}


def files(prefix: Path) -> tuple[Path, Path]:
    return Path(f"{prefix}.data.xml"), Path(f"{prefix}.gold.key.txt")


def split(folder: Path, name: str, *corpus: object) -> list[tuple[Path, Path]]:
    for part in ("train", "test"):
        wsdtag("corpus", *corpus, "--part", part, "-o", folder / f"{name}-{part}")
    return [files(folder / f"{name}-{part}") for part in ("train", "test")]


def trained_f1(folder: Path, test: tuple[Path, Path], *options: object) -> float:
    wsdtag("train", "-o", folder / "model", *options)
    return f1(test[1], wsdtag("annotate", test[0], "--model", folder / "model"))


def supervised(
    folder: Path, train: tuple[Path, Path], test: tuple[Path, Path], method: str
) -> float:
    return trained_f1(folder, test, "--method", method, "--corpus", train[0], "--keys", train[1])


def commonest_share(keys: Path) -> float:
    labels = keys.read_text().split()[1::2]
    return 100 * max(map(labels.count, set(labels))) / len(labels)


def all_words(data: Path, folder: Path) -> None:
    xml, keys = dataset(data, "ALL")
    text = folder / "text.txt"
    text.write_text(plain_text(data, RAW_WORDS))
    rows = []
    for name in ("default", "first-sense", "mfs", "lesk", "lesk-original", *TRAINED):
        model, cost = [] if name == "default" else ["--model", name], ("", "")
        if name in TRAINED:
            model = ["--model", folder / name]
            cost = tuple(
                map(round, timed([*WSDTAG, "train", "--method", name, "-o", folder / name]))
            )
        sizes = ((xml, words_in(xml)), (text, RAW_WORDS))
        rates = [words / timed([*WSDTAG, "annotate", path, *model])[0] for path, words in sizes]
        rows.append(
            (name, f1(keys, wsdtag("annotate", xml, *model)), *cost, *(f"{r:,.0f}" for r in rates))
        )
    score, seconds = nltk_lesk(xml, keys)
    rows.append(("NLTK's lesk", score, "", "", f"{words_in(xml) / seconds:,.0f}", ""))
    print_table(
        ["method", "F1 on ALL", "training s", "training MB", "XML words/s", "raw words/s"], rows
    )


def lexical_samples(data: Path, folder: Path) -> None:
    samples = {
        word: split(
            folder, word, "senseval", word, *(["--train-size", 3500] if word == "line" else [])
        )
        for word in ("line", "interest", "serve", "hard")
    }
    lines = corpus_reader("comtrans").open("alignment-en-fr.txt").read().split("\n")
    english, french = folder / "en.txt", folder / "fr.txt"
    english.write_text("\n".join(lines[0:-1:3]))
    french.write_text("\n".join(lines[1::3]))
    parallel = [
        "right",
        "droit,droits",
        "droite",
        "raison",
        "--source",
        english,
        "--target",
        french,
    ]
    samples["right (ComTrans)"] = split(folder, "right", "parallel", *parallel)
    rows = (
        (
            name,
            len(test[1].read_text().splitlines()),
            commonest_share(test[1]),
            *(supervised(folder, train, test, m) for m in TRAINED),
        )
        for name, (train, test) in samples.items()
    )
    print_table(["word", "tested on", "commonest sense", *TRAINED], rows)


def bootstrapping(data: Path, folder: Path) -> None:
    texts = [
        item for path in sorted((data / "unlabelled").glob("*.gz")) for item in ("--text", path)
    ]
    rows = []
    for word, seeds in SEEDS.items():
        if word == "line":
            documents = [
                d for d in making.senseval(word) if d.sentences[0].instances[0].labels[0] in seeds
            ]
        else:
            wsdtag("corpus", "pseudoword", *seeds, *texts, "-o", folder / word)
            documents = read_keyed_corpus(*files(folder / word))
        train, test = (files(folder / f"two-{part}") for part in ("train", "test"))
        for part, paths in (("train", train), ("test", test)):
            making.write_corpus(word, making.split(documents, part, None, 0), *paths)
        table = [f"{word},NOUN,{sense},{seed}" for sense, own in seeds.items() for seed in own]
        (folder / "seeds.csv").write_text("\n".join(["lemma,pos,sense,collocation", *table]))
        options = [
            "--method",
            "yarowsky",
            "--seeds",
            folder / "seeds.csv",
            "--unlabelled",
            train[0],
        ]
        grown = [trained_f1(folder, test, *options, *extra) for extra in ([], ["--no-discourse"])]
        rows.append(
            (
                "/".join(seeds),
                commonest_share(test[1]),
                supervised(folder, train, test, "decision-list"),
                *grown,
            )
        )
    print_table(
        ["senses", "commonest sense", "supervised list", "Yarowsky", "without discourse"], rows
    )


def main() -> None:
    parts = {part.__name__: part for part in (all_words, lexical_samples, bootstrapping)}
    parser = arguments(__doc__)
    parser.add_argument("--only", choices=parts)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for name in [args.only] if args.only else parts:
            parts[name](args.data, Path(scratch))


if __name__ == "__main__":
    main()
