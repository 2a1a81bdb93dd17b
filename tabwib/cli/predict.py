"""`tabwib predict`."""

from typing import TYPE_CHECKING

import click

from tabwib.cli import options, terminal
from tabwib.cli.text_input import text_batches
from tabwib.reasons import REASONS

if TYPE_CHECKING:
    from tabwib.classifier.predictions import Prediction
    from tabwib.languages.registry import Language


@click.command(
    epilog=terminal.examples(
        'tabwib predict "Whoever fasts Ramadan out of faith is forgiven"',
        'tabwib predict --model revelation "قل هو الله أحد"',
        "tabwib predict --json < texts.txt",
    )
)
@options.texts
@options.model
@options.language
@options.top
@options.as_json
@options.encoding
def predict(
    texts: tuple[str, ...],
    model: str,
    language: "Language | None",
    top: int,
    as_json: bool,
    encoding: str | None,
) -> None:
    """Rank the topics of each text.

    With no TEXT, each line of standard input is one.
    """
    from tabwib.classifier.loading import load
    from tabwib.wording import excerpt

    classifier = load(model)
    for batch in text_batches(texts, encoding):
        for text, prediction in zip(batch, classifier.predict(batch, language), strict=True):
            if as_json:
                terminal.show_json(prediction.to_json(top))
            elif texts == (text,):
                show_prediction(prediction, top)
            else:
                terminal.show(excerpt(text, 72))
                show_prediction(prediction, top, indent="  ")


def show_prediction(prediction: "Prediction", top: int, indent: str = "") -> None:
    if not prediction.topics:
        terminal.show(f"{indent}No topic: {REASONS[prediction.reason].fully}.")
        if prediction.verse:
            advice = "For its themes, use --model themes."
            terminal.show(f"{indent}It is Qur'an {prediction.verse}. {advice}")
        return
    rows = [
        (
            f"{topic.probability:.2f}",
            topic.label,
            " · ".join(name for name in (topic.name_en, topic.name_ar) if name != topic.label),
        )
        for topic in prediction.leading(top)
    ]
    terminal.show_table(rows, "><<", indent)
    if book := prediction.book:
        said = "In Bukhari, under" if book.known else "A guess at where Bukhari would file it"
        terminal.show(f"{indent}{said}: {book.title_en} · {book.title_ar}")
    if prediction.review:
        terminal.show(f"{indent}Unsure: a person should check this one.")
