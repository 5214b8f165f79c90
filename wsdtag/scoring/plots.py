"""Pictures, drawn with matplotlib."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

import matplotlib
import numpy as np
from matplotlib.figure import Figure

from wsdtag.errors import WsdtagError
from wsdtag.formats.destination import whole_file

matplotlib.rcParams["text.parse_math"] = False  # a "$" in a label is text


def check_picture_name(path: Path) -> None:
    if path.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise WsdtagError(f"{path}: a picture's name must end in .png, .svg or .pdf.")


def save_figure(figure: Figure, path: Path) -> None:
    check_picture_name(path)
    with whole_file(path) as partial:
        figure.savefig(partial, format=path.suffix[1:].lower(), dpi=110)


def plot_breakdown(
    by: str, sizes: Mapping[str, int], systems: Mapping[str, Sequence[float]], path: Path
) -> None:
    """A bar for each system's F1 in each group."""
    figure = Figure((max(6.0, 0.42 * len(sizes) * len(systems) + 2), 4), layout="constrained")
    axes = figure.subplots()
    width = 0.8 / len(systems)
    for number, (name, scores) in enumerate(systems.items()):
        places = np.arange(len(sizes)) + (number + 0.5) * width - 0.4
        axes.bar_label(axes.bar(places, scores, width, label=name), fmt="%.0f", fontsize=8)
    axes.set_xticks(range(len(sizes)), [f"{name}\nn = {size:,}" for name, size in sizes.items()])
    axes.set(xlabel=by.replace("-", " ") + " in training" * ("-" in by), ylabel="F1", ylim=(0, 100))
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside upper center", ncols=min(len(systems), 3), frameon=False)
    save_figure(figure, path)


def plot_senses(
    title: str, vectors: Mapping[str, np.ndarray], labels: Sequence[str], path: Path
) -> None:
    """A t-SNE panel for each model's vectors of the same examples, coloured by label."""
    from sklearn.manifold import TSNE

    ranked = Counter(labels).most_common()
    height = 4.4 + 0.22 * len(ranked)
    figure = Figure((max(4.5 * len(vectors), 8), height), layout="constrained")
    figure.suptitle(title)
    for axes, (name, points) in zip(
        figure.subplots(1, len(vectors), squeeze=False)[0], vectors.items(), strict=True
    ):
        perplexity = min(20, (len(points) - 1) / 3)
        flat = TSNE(perplexity=perplexity, metric="cosine", random_state=0).fit_transform(points)
        for number, (label, count) in enumerate(ranked):
            own = flat[np.array(labels) == label]
            marker = "os^Dv"[number // 10 % 5]
            axes.scatter(
                *own.T, 22, f"C{number % 10}", marker=marker, label=f"{count} \u00d7 {label}"
            )
        axes.set(title=name, xticks=[], yticks=[])
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", frameon=False)
    save_figure(figure, path)
