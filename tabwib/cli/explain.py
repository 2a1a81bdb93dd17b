"""`tabwib explain`."""

from contextlib import suppress
from typing import TYPE_CHECKING

import click

from tabwib.cli import options, terminal
from tabwib.cli.find import difference_lines, shortened
from tabwib.cli.predict import show_prediction
from tabwib.cli.text_input import text_batches
from tabwib.errors import InputError

if TYPE_CHECKING:
    from tabwib.classifier.explanation import Explanation
    from tabwib.languages.registry import Language
    from tabwib.search.catalogue import Filing

_SHOWN_WORDS = 8
_SHOWN_STEMS = 40
_SHOWN_VOTES = 3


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
        _show_match(explanation)
        show_prediction(explanation.prediction, top)
        _show_steps(explanation)
        _show_sum(explanation)
        _show_weights(weights, top)
        _show_corpus(explanation)


def _show_match(explanation: "Explanation") -> None:
    if explanation.match:
        terminal.show(f"{explanation.match}: {explanation.verdict}")
    if explanation.verses:
        said = "These words are" if explanation.match == "exact" else "Much the same is"
        places = ", ".join(f"{verse.book_en} {verse.reference}" for verse in explanation.verses)
        terminal.show(f"{said} in the Qur'an: {places}.")
    terminal.show(*[""] if explanation.match else [])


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
    terms, vote = [*helping, *hindering], explanation.votes.get(explanation.label or "", 0)
    rest = score - bias - sum(value for _, value in terms)
    terms += [("(all other words)", rest)] if abs(rest) >= 0.0005 else []
    terms += [("(its nearest hadith)", vote)] if vote else []
    terms.append(("(before any word)", bias - vote))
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
    if votes := list(explanation.votes.items())[:_SHOWN_VOTES]:
        terminal.show("", "What its nearest hadith add, by where their compilers filed them:")
        terminal.show_table([(f"{value:+.3f}", name) for name, value in votes], "><", "  ")
    if explanation.filings:
        terminal.show("", "This text is in the corpus, filed under:")
        terminal.show(*(f"  {_place(filing)}" for filing in explanation.filings))
    if explanation.nearest:
        terminal.show("", "Nearest in the corpus:")
    for near in explanation.nearest:
        lines = [
            *difference_lines(near.differences),
            shortened(near, explanation.prediction.language),
        ]
        if topics := sorted({one.topic for one in near.narrations if one.topic}):
            lines.append(f"Its other narrations are filed under: {', '.join(topics)}")
        terminal.show(f"  {near.match:7}  {_place(near)}", *(f"{'':11}{line}" for line in lines))


def _place(filing: "Filing") -> str:
    topic = f" [{filing.topic}]" if filing.topic else ""
    book = f", {filing.book_en}" if filing.book_en and not filing.reference else ""
    return f"{filing.citation}{book}{topic}" + (f" · {filing.book_ar}" if filing.book_ar else "")
