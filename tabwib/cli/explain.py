"""`tabwib explain`."""

from contextlib import suppress
from typing import TYPE_CHECKING, cast

import click

from tabwib.cli import options, terminal
from tabwib.cli.predict import show_prediction
from tabwib.cli.text_input import text_batches
from tabwib.errors import InputError

if TYPE_CHECKING:
    from tabwib.classifier.explanation import Explanation, Filing
    from tabwib.languages.registry import Language

_SHOWN_WORDS = 8
_SHOWN_STEMS = 40


@click.command(
    epilog=terminal.examples(
        'tabwib explain "Guard yourselves against the Fire, even with half a date"',
        'tabwib explain --label prayer "من صام رمضان إيمانا واحتسابا"',
        "tabwib explain --model revelation الكتاب",
    )
)
@options.texts
@options.model
@click.option("--label", metavar="NAME", help="Explain this label's score, not the top one's.")
@options.language
@options.top
@options.as_json
@options.encoding
def explain(
    texts: tuple[str, ...],
    model: str,
    label: str | None,
    language: "Language | None",
    top: int,
    as_json: bool,
    encoding: str | None,
) -> None:
    """Show each step from a text to its topic.

    With no TEXT, each line of standard input is one. Given one word, it shows that word's weights.
    """
    from tabwib.classifier.loading import load
    from tabwib.tagging.topic_names import topic_finder

    classifier = load(model)
    if label is not None and label not in classifier.labels:
        label = topic_finder(classifier.labels)(label) or label
    every_text = (text for batch in text_batches(texts, encoding) for text in batch)
    for number, text in enumerate(every_text):
        explanation = classifier.explain(text, language, label=label)
        weights: dict[str, float] = {}
        if len(explanation.words) == 1:
            with suppress(InputError):  # Only a model that adds words up has weights for them.
                weights = classifier.word_weights(text, language)
        if as_json:
            terminal.show_json({**explanation.to_json(top), "word_weights": weights or None})
            continue
        terminal.show(*["", "-" * 40, ""] if number else [])
        _show_verses(explanation)
        show_prediction(explanation.prediction, top)
        _show_steps(explanation)
        _show_sum(explanation)
        _show_weights(weights, top)
        _show_corpus(explanation)


def _show_verses(explanation: "Explanation") -> None:
    if explanation.verses:
        places = ", ".join(f"{verse.book_en} {verse.reference}" for verse in explanation.verses)
        terminal.show(
            f"These words are in the Qur'an: {places}.",
            "This model sorts hadith. For a verse, use --model themes or --model revelation.",
            "",
        )


def _show_steps(explanation: "Explanation") -> None:
    words = explanation.words
    stop_words = dict.fromkeys(word.typed for word in words if word.role == "stop")
    stems = list(
        dict.fromkeys(f"{word.typed} → {word.stem}" for word in words if word.role == "term")
    )
    more = f", and {len(stems) - _SHOWN_STEMS:,} more" if stems[_SHOWN_STEMS:] else ""
    if words:
        terminal.show(
            "",
            f"Chain:       {explanation.chain.strip() or '(none)'}",
            f"Body:        {explanation.body.strip()}",
            f"Stop words:  {', '.join(stop_words) or '(none)'}",
            f"Stems:       {', '.join(stems[:_SHOWN_STEMS]) or '(none)'}{more}",
        )


def _show_sum(explanation: "Explanation") -> None:
    score, bias = explanation.score, explanation.bias
    if score is None or bias is None or not explanation.words:
        return
    helping, hindering = (
        explanation.words_for(_SHOWN_WORDS),
        explanation.words_against(_SHOWN_WORDS),
    )
    terms = [*helping, *hindering, ("(before any word)", bias)]
    rest = score - sum(value for _, value in terms)
    if abs(rest) >= 0.0005:
        terms.insert(-1, ("(all other words)", rest))
    terminal.show("", f"Words for (+) and against (-) {explanation.label}:")
    rows = [(f"{value:+.3f}", word) for word, value in [*terms, ("= score", score)]]
    terminal.show_table(rows, "><", "  ")
    if any(word.role == "stop" and word.contribution for word in explanation.words):
        terminal.show("Stop words count too in this model. The chain does not.")


def _show_weights(weights: dict[str, float], top: int) -> None:
    ranked = list(weights.items())
    if ranked:
        terminal.show("", "This word's highest and lowest weights:")
        shown = dict(ranked[:top] + ranked[-top:])
        terminal.show_table([(f"{value:+.3f}", name) for name, value in shown.items()], "><", "  ")


def _show_corpus(explanation: "Explanation") -> None:
    from tabwib.text.chain import split_chain
    from tabwib.wording import excerpt

    if explanation.filings:
        terminal.show("", "This text is in the corpus, filed under:")
        terminal.show(*(f"  {_place(filing)}" for filing in explanation.filings))
    if explanation.nearest:
        terminal.show("", "Nearest in the corpus:")
    for near in explanation.nearest:
        # A chain of narrators alone can fill the excerpt.
        language = cast("Language", explanation.prediction.language)
        chain, body = ("", near.text) if near.reference else split_chain(near.text, language)
        body = f"… {body}" if chain else body
        terminal.show(f"  {near.similarity:.2f}  {_place(near)}", f"        {excerpt(body, 300)}")


def _place(filing: "Filing") -> str:
    reference = f" {filing.reference}" if filing.reference else ""
    topic = f" [{filing.topic}]" if filing.topic else ""
    return f"{filing.collection_en}, {filing.book_en}{reference}{topic} · {filing.book_ar}"
