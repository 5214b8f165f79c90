"""What a training run is told. The manifest of the model records it."""

from dataclasses import dataclass

PAPER = ("metric", "frozen", "classifier")
CLASSICAL = ("naive-bayes", "decision-list", "knn", "yarowsky")


@dataclass(frozen=True)
class Settings:
    encoder: str = "sentence-transformers/all-MiniLM-L12-v2"
    definition_encoder: str | None = "sentence-transformers/all-mpnet-base-v2"
    layers: int | None = None  # keep only the encoder's lowest layers
    trained_layers: int | None = None  # of those kept, train only the top ones
    epochs: int = 2
    learning_rate: float = 2e-4
    batch_rows: int = 12  # of 128 word pieces each
    window: int = 96  # sentences are packed up to this many pieces; 0 keeps each alone
    width: int = 192  # of a sense vector
    wordnet_examples: bool = True
    episodic_weight: float = 0.3
    treebank_share: float = 1.0  # of its documents, in each epoch
    seed: int = 0


TEACHER = Settings(
    encoder="FacebookAI/roberta-large",
    layers=20,
    trained_layers=10,
    epochs=1,
    learning_rate=6e-5,
    window=126,
    treebank_share=0.5,
)


@dataclass(frozen=True)
class ExportSettings:
    """What can change without training again."""

    quantize: bool = True
    support_weight: float = 5.0  # of the cosine with a sense's uses in WordNet
    prior: float = 0.2  # times the log of the synset's count
    unseen_bonus: float = 0.8  # training shows a sense that the corpus lacks only as a wrong one
    topic: float = 0.8
    discourse: float = 0.15
    case_penalty: float = 2.0


@dataclass(frozen=True)
class PaperSettings:
    """The defaults are the MetricWSD paper's."""

    encoder: str = "google-bert/bert-base-uncased"
    epochs: int | None = None  # 100 for metric, 20 for classifier
    learning_rate: float = 1e-5
    batch_size: int | None = None  # 5 episodes, or 4 sentences
    context: str = "sentence"
    sampling: str = "balanced"
    similarity: str = "dot"  # "cosine" is not in the paper: it suits short runs
    max_support: int = 40  # K
    support_ratio: float = 0.4  # r
    max_queries: int = 40  # not in the paper: it bounds an episode's memory
    table_support: int = 30  # for each sense, in the exported table
    minutes: float | None = None
    seed: int = 0


@dataclass(frozen=True)
class ClassicalSettings:
    features: tuple[str, ...] = ("words", "tags", "window", "syntax", "topic")
    smoothing: float | None = None  # 1 for Naive Bayes, 0.1 for a decision list
    k: int = 7
    discourse: bool = True  # Yarowsky's one sense per discourse
