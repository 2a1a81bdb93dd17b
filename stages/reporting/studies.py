"""The studies, their published figures, and the part that each run plays in them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path

from stages.workspace.folders import METRICS

EIGHT_METRICS = METRICS / "eight"


class Role(Enum):
    PROTOCOL = "Its protocol"
    LEAK_FREE = "Leak-free"
    BEST = "Our model, leak-free"
    ONE_TEXT = "Ours on one text"


@dataclass(frozen=True)
class Entry:
    run: str
    method: str
    roles: tuple[Role, ...] = ()
    """The columns of the overview that it fills."""
    published: Mapping[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Study:
    title: str
    """`{labels}` stands for fetch.quran_labels."""
    about: str
    scores: tuple[str, ...]
    """The metrics to show, the main one first."""
    entries: tuple[Entry, ...]
    folder: Path = METRICS


_PROTOCOL, _LEAK_FREE, _BEST, _ONE_TEXT = ((role,) for role in Role)
_OURS = "Linear model"
_SIX_ALONE = Entry("topics_ar_six", f"{_OURS}, Arabic, from the six collections alone")


def _theme_entries(knn: Mapping[str, float], lsa: Mapping[str, float]) -> tuple[Entry, ...]:
    return (
        Entry("paper_knn", "KNN, random split", published=knn),
        Entry("paper_knn_lsa", "KNN with LSA, random split", _PROTOCOL, lsa),
        Entry("themes_knn_lsa", "KNN with LSA, leak-free", _LEAK_FREE),
        Entry("themes_best", _OURS, _BEST),
        Entry("themes_best_ar", f"{_OURS}, Arabic", _ONE_TEXT),
    )


STUDIES = (
    Study(
        "Six hadith topics",
        "Athallah and Lhaksmana (2025) sort English hadith into six topics with a CNN. Their "
        "protocol splits 2,845 rows at random; the leak-free runs use every such hadith.",
        ("accuracy", "macro_f1"),
        (
            Entry("paper_cnn_tfidf", "CNN on TF-IDF, random split", _PROTOCOL, {"accuracy": 0.85}),
            Entry("paper_cnn_tfidf_stem", "CNN on stemmed TF-IDF, random split"),
            Entry("paper_cnn_w2v", "CNN on Word2Vec, random split"),
            Entry("six_cnn", "CNN on TF-IDF, leak-free", _LEAK_FREE),
            Entry("six_best", _OURS, _BEST),
            Entry("six_best_en", f"{_OURS}, English", _ONE_TEXT),
        ),
    ),
    Study(
        "Eight Bukhari books",
        "Al-Kabi and others (2005) rank Bukhari's books by summed term weights. They picked their "
        "test hadith for their frequent terms, and ours are drawn at random.",
        ("accuracy", "top2"),
        (
            Entry("paper_ranker", "Ranker, 15 + 5 a book", _PROTOCOL, {"accuracy": 0.832}),
            Entry("books_ranker", "Ranker, leak-free", _LEAK_FREE),
            Entry("books_best", _OURS, _BEST),
            Entry("books_best_ar", f"{_OURS}, Arabic", _ONE_TEXT),
        ),
    ),
    Study(
        "Qur'an themes, 'eight' labels",
        "Shabrina and Lhaksmana (2024) give verses any of eight themes with KNN, with and without "
        "LSA (whose published figure is its best, at 300 components). "
        "These opt-in labels have the paper's themes but are "
        "not its own file, so the comparison is only indicative. `make eight` reruns them.",
        ("micro_f1", "hamming_loss", "hamming_floor"),
        _theme_entries({"micro_f1": 0.49}, {"micro_f1": 0.47, "hamming_loss": 0.1466}),
        EIGHT_METRICS,
    ),
    Study(
        "Qur'an themes, '{labels}' labels (as configured)",
        "The same methods on the labels that params.yaml names. The paper's figures belong beside "
        "the 'eight' labels only.",
        ("micro_f1", "hamming_loss", "hamming_floor"),
        _theme_entries({}, {}),
    ),
    Study(
        "Meccan or Medinan",
        "A public notebook tells Meccan verses from Medinan by logistic regression on word counts, "
        "then lets each surah's verses vote. It already splits by surah, so it is leak-free.",
        ("accuracy", "surah_accuracy", "majority_accuracy"),
        (
            Entry("paper_lr", "Logistic regression", _PROTOCOL + _LEAK_FREE, {"accuracy": 0.8626}),
            Entry("revelation_best", _OURS, _BEST),
            Entry("revelation_best_ar", f"{_OURS}, Arabic", _ONE_TEXT),
        ),
    ),
    Study(
        "Keyword map",
        "Nohuddin and others map 40 hadith on Hajj by their keywords. They give no score, so we "
        "count how many of their 26 keywords come out.",
        ("paper_keywords", "quantization_error", "topographic_error", "purity", "kmeans_purity"),
        (
            Entry("paper_som", "Map of 40 hadith", _PROTOCOL, {"paper_keywords": 26}),
            Entry("topics_som", "Map of all the hadith"),
        ),
    ),
    *(
        Study(
            f"Thirty topics, {language}",
            f"No publication covers this task. Each hadith whose book has a topic is tested once, "
            f"from its {language} text, in five folds that keep each report on one side. Training "
            "adds seven collections whose labels are model-labelled.",
            ("accuracy", "top3", "accepted_accuracy", "calibration_error"),
            (Entry(run, f"{_OURS}, {language}", _BEST + _ONE_TEXT), *others),
        )
        for run, language, others in (
            ("topics_en", "English", []),
            ("topics_ar", "Arabic", [_SIX_ALONE]),
            ("topics_ur", "Urdu", []),
        )
    ),
)

SCORE_NAMES = {
    "accuracy": "Accuracy",
    "accepted_accuracy": "Any accepted label",
    "calibration_error": "Calibration error",
    "hamming_floor": "Loss with no labels",
    "hamming_loss": "Hamming loss",
    "kmeans_purity": "K-means purity",
    "macro_f1": "Macro-F1",
    "majority_accuracy": "Majority label",
    "majority_purity": "Majority label",
    "micro_f1": "Micro-F1",
    "paper_keywords": "Paper's keywords",
    "paper_keywords_extracted": "Paper's keywords past the threshold",
    "surah_accuracy": "Held-out surahs",
    "top2": "Top two",
    "top3": "Top three",
}


def score_name(key: str) -> str:
    return SCORE_NAMES.get(key, key.replace("_", " ").capitalize())
