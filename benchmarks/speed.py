"""Speed and memory at every size, as ratios from one run. Use an idle machine."""

import statistics
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import accumulate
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

WORDS = 100_000
BERT = "google-bert/bert-base-uncased"
PIPE = """import sys, wsdtag
texts = open(sys.argv[1]).read().split("\\f")
print(sum(map(len, wsdtag.Tagger().pipe(texts))))"""


def windows(text: str, cutter, tokenizer) -> list[list[int]]:
    """The text's word pieces, in the windows that wsdtag would make."""
    from wsdtag.document import passages_of
    from wsdtag.model.pieces import plan_windows
    from wsdtag.text.sentences import split_sentences

    found = []
    for passage in passages_of("", split_sentences([text], tokenizer, "", "")):
        cuts = [cutter.cut(token)[0] for s in passage.sentences for token in s.tokens]
        counts, pieces = list(map(len, cuts)), [piece for cut in cuts for piece in cut]
        bounds = list(accumulate(counts, initial=0))
        for window in plan_windows(counts, [len(s.tokens) for s in passage.sentences], 96):
            found.append(
                [cutter.opener, *pieces[bounds[window.start] : bounds[window.end]], cutter.closer]
            )
    return found


def onnx_rate(session, tokenizer, text: str) -> float:
    """Words a second with nothing timed but the forward passes."""
    import numpy as np

    from wsdtag.parallel import Workers

    feeds = [np.array(window, np.int32) for window in windows(text, session.cutter, tokenizer)]
    started = time.perf_counter()
    with Workers() as workers:
        for _ in workers.map(lambda pieces: session.run(pieces, np.zeros_like(pieces)), feeds):
            pass
    return len(text.split()) / (time.perf_counter() - started)


def own_encoder_rate(text: str) -> float:
    from wsdtag import Tagger

    tagger = Tagger()
    return onnx_rate(tagger.method.session, tagger.tokenizer, text)


def bert_rates(sample: str) -> dict[str, float]:
    import torch
    from transformers import AutoModel

    from wsdtag import Tagger
    from wsdtag.model.session import EncoderSession
    from wsdtag.training.encoder import Dense, Encoder
    from wsdtag.training.graph import build_graph

    tagger = Tagger()
    encoder = Encoder(BERT, torch.float32, layers=None, trained_layers=None)
    flat = {m: torch.ones(m.weight.shape[1]) for m in encoder.modules() if isinstance(m, Dense)}
    graph, vocabulary = build_graph(encoder, None, flat), encoder.cutter.tokenizer.to_str().encode()
    session = EncoderSession(graph, vocabulary, 96)
    rates = {"bert-base, int8 ONNX": onnx_rate(session, tagger.tokenizer, sample)}

    model = AutoModel.from_pretrained(BERT).eval()
    rows = sorted(map(torch.tensor, windows(sample, encoder.cutter, tagger.tokenizer)), key=len)
    batches = [
        torch.nn.utils.rnn.pad_sequence(rows[at : at + 16], True) for at in range(0, len(rows), 16)
    ]
    with torch.inference_mode():
        model(batches[0])
        started = time.perf_counter()
        for batch in batches:
            model(batch, attention_mask=batch != 0)
    rates["bert-base, torch fp32"] = len(sample.split()) / (time.perf_counter() - started)
    return rates


def interfaces(folder: Path, text: str, xml: Path) -> dict[str, tuple[int, list[object]]]:
    """Each way to call it: the words it gets, and its command."""
    words = text.split()

    def cut(size: int) -> list[str]:
        return [" ".join(words[at : at + size]) for at in range(0, len(words), size)]

    (folder / "lines.txt").write_text("\n".join(cut(WORDS // 10_000)))
    (folder / "texts.txt").write_text("\f".join(cut(100)))
    (folder / "files").mkdir()
    for number, part in enumerate(cut(WORDS // 1000)):
        (folder / f"files/{number}.txt").write_text(part)
    head, body = xml.read_text().removesuffix("\n").removesuffix("</corpus>").split("<text", 1)
    copies = (f"<text{body}".replace(' id="', f' id="{number}.') for number in range(4))
    (folder / "four.xml").write_text(f"{head}{''.join(copies)}</corpus>")
    annotate, source = [*WSDTAG, "annotate"], folder / "text.txt"
    return {
        "10,000 one-line documents": (WORDS, [*annotate, "--from", "lines", folder / "lines.txt"]),
        "1,000 files": (WORDS, [*annotate, folder / "files"]),
        "1,000 files, --output-dir": (
            WORDS,
            [*annotate, folder / "files", "--output-dir", folder / "out"],
        ),
        "Raganato XML": (words_in(folder / "four.xml"), [*annotate, folder / "four.xml"]),
        "a pipe": (WORDS, ["sh", "-c", 'cat "$0" | "$@"', source, *annotate]),
        "Tagger.pipe, 1,000 texts": (WORDS, [sys.executable, "-c", PIPE, folder / "texts.txt"]),
    } | {
        f"--format {kind}": (WORDS, [*annotate, source, "--format", kind])
        for kind in ("key", "jsonl", "conllu", "html")
    }


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--quick", action="store_true", help="leave out the million words")
    args = parser.parse_args()
    xml, keys = dataset(args.data, "ALL")
    million = plain_text(args.data, WORDS if args.quick else 10 * WORDS)
    text = plain_text(args.data, WORDS)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)

        def annotate(content: str) -> tuple[float, float]:
            (folder / "text.txt").write_text(content)
            return timed([*WSDTAG, "annotate", folder / "text.txt"])

        sentence = statistics.median(
            annotate("She sat on the bank of the river.")[0] for _ in range(9)
        )
        start = statistics.median(
            timed([sys.executable, "-c", "import onnxruntime"])[0] for _ in range(9)
        )
        rows = [("one sentence", sentence), ("import onnxruntime", start)]
        print_table(
            ["start to exit", "ms", "ratio"], [(n, round(1000 * s), s / start) for n, s in rows]
        )

        # In turns, so that the machine's drift reaches both. The encoder gets a process of its
        # own, because a child's peak memory starts from its parent's.
        with ProcessPoolExecutor(1) as pool:
            turns = []
            for _ in range(3):
                turns.append((annotate(text), pool.submit(own_encoder_rate, text).result()))
        (seconds, memory), bare_rate = (sorted(column)[1] for column in zip(*turns, strict=True))
        rate = WORDS / seconds
        shares = []
        for name, (words, command) in interfaces(folder, text, xml).items():
            own = words / timed(command)[0]
            shares.append((name, f"{own:,.0f}", f"{own / rate:.0%}"))
        print_table(["interface", "words a second", "of the main rate"], shares)

        sizes = {"100,000 words": (seconds, memory)}
        if not args.quick:
            sizes["a million words"] = annotate(million)
            sizes["a million on one line"] = annotate(" ".join(million.split()))
        rows = [
            (n, s, s / seconds, round(m), f"{m / memory - 1:+.0%}") for n, (s, m) in sizes.items()
        ]
        print_table(["input", "seconds", "ratio", "peak MB", "more memory"], rows)

    peers = {"wsdtag": (f1(keys, wsdtag("annotate", xml)), timed([*WSDTAG, "annotate", xml])[0])}
    peers["NLTK's Lesk"] = nltk_lesk(xml, keys)
    rows = [(name, score, f"{words_in(xml) / took:,.0f}") for name, (score, took) in peers.items()]
    print_table(["on ALL, start to exit", "F1", "words a second"], rows)

    rates = {"wsdtag annotate, start to exit": rate, "our encoder": bare_rate}
    rates |= bert_rates(plain_text(args.data, 15_000))
    rows = [(name, f"{own:,.0f}", f"{rate / own:.2f}") for name, own in rates.items()]
    print_table(["", "words a second", "wsdtag's ratio to it"], rows)


if __name__ == "__main__":
    main()
