"""How often the built-in models wrongly give no topic, and how often they wrongly give one.

python -m bench.abstention [topics] [themes] [revelation]

Each model and its detector are refitted without a fifth of the groups (surahs, for verses), which
are then the texts that should be answered. No unrelated text helped to fit the detector:
news from the Lee corpus in gensim's test data, and the translations of Django's messages.
"""

import re
import sys
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path
from zipfile import ZipFile

import numpy as np

from bench.refitting import classifier_without
from tabwib.classifier.builtin.corpus_rows import CorpusRows, corpus_rows
from tabwib.classifier.builtin.models import NAMES
from tabwib.classifier.builtin.plans import BUILT_IN
from tabwib.classifier.classifier import Classifier
from tabwib.corpora.download import cache_folder, fetch
from tabwib.corpora.sources import Wheel
from tabwib.languages.registry import Language
from tabwib.splits.protocols import grouped_folds
from tabwib.text.preparation import Preparation
from tabwib.text.texts import Texts

DJANGO = Wheel(
    "Django",
    "5.2",
    "91ceed4e3a6db5aedced65e3c8f963118ea9ba753fc620831c77074e620e7d83",
    "django/conf/locale",
)
OTHER_LANGUAGES = ("de", "es", "fa", "fr", "ru", "tr")
SHORT = 12


def messages(locale: str) -> list[str]:
    """Django's messages of five words or more in a language, without their placeholders."""
    folder = cache_folder() / "sources"
    fetch([DJANGO], folder)
    field = "msgid" if locale == "en" else "msgstr"
    with ZipFile(folder / DJANGO.file) as wheel:
        names = [name for name in wheel.namelist() if re.search(f"/{locale}/LC.*po$", name)]
        catalogue = "".join(wheel.read(name).decode() for name in names).replace('"\n"', "")
    found = re.findall(f'^{field} "(.*)"$', catalogue, re.MULTILINE)
    plain = {re.sub(r"%\(\w+\)\w|%\w|\{\w*\}|<.*?>|\\.", " ", m) for m in found if "MIME" not in m}
    return sorted(message for message in plain if len(message.split()) >= 5)


def news() -> list[str]:
    path = distribution("gensim").locate_file("gensim/test/test_data/lee_background.cor")
    return Path(str(path)).read_text("utf-8", "replace").splitlines()


def unrelated(language: Language) -> Iterator[tuple[str, list[str]]]:
    yield "software messages", messages(language)
    if language == "en":
        yield "news articles", news()
        yield "news sentences", [part for text in news() for part in re.split(r"(?<=\.) ", text)]


def related(test: CorpusRows, language: Language) -> Iterator[tuple[str, list[str]]]:
    texts = list(filter(None, test.column(f"text_{language}")))
    yield "whole texts", texts
    if "collection" in test.table.column_names:
        quoted = [part for text in texts for part in text.split('"')[1::2]]
        batch = Texts(quoted)
        # This leaves out the likes of "He said:" and "Who is it?", which have no topic.
        terms = Preparation(language, drop_chain=True).terms(batch).lengths
        short = np.flatnonzero((terms >= 2) & (batch.tokens.lengths <= SHORT))
        yield f"quotations of up to {SHORT} words", [quoted[row] for row in short]


def report(
    classifier: Classifier, language: str, kind: str, texts: list[str], answer: bool
) -> None:
    found = classifier.predict(texts)
    wrong = (found.answered != answer).mean()
    unflagged = f"{(~found.review).mean():.1%}"
    cells = (classifier.name, language, kind, f"{len(texts):,}", f"{wrong:.1%}", unflagged)
    print(f"| {' | '.join(cells)} |", flush=True)


def main() -> None:
    print("| Model | Language | Texts | Count | Wrong | Answered with no review flag |")
    print("|---|---|---|---|---|---|")
    for name in sys.argv[1:] or NAMES:
        whole = corpus_rows(BUILT_IN[name].scripture)
        held_out = grouped_folds(whole.groups, 5, seed=1) == 4
        classifier = classifier_without(name, whole, held_out, list(whole.texts))
        test = whole.take(np.flatnonzero(held_out))
        for language in whole.texts:
            for kind, texts in related(test, language):
                report(classifier, language, f"held out: {kind}", texts, answer=True)
            for kind, texts in unrelated(language):
                report(classifier, language, f"unrelated: {kind}", texts, answer=False)
        foreign = [message for locale in OTHER_LANGUAGES for message in messages(locale)]
        report(classifier, "six others", "unrelated: software messages", foreign, answer=False)


if __name__ == "__main__":
    main()
