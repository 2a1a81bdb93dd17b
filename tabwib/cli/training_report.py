"""What `tabwib train` prints."""

from tabwib.classifier.training.report import Comparison, Report
from tabwib.cli import terminal
from tabwib.languages.registry import RECORDS
from tabwib.wording import counted


def show_report(report: Report, start: str, saved: str) -> None:
    if not report.tested:
        terminal.show(saved, f"No row could be tested, so it has not been compared with {start}.")
        return
    per_label = [
        (f"{s.examples:,}", f"{s.precision:.2f}", f"{s.recall:.2f}", f"{s.f1:.2f}", s.label)
        for s in report.per_label
        if s.examples
    ]
    terminal.show_table([("rows", "precision", "recall", "F1", "label"), *per_label], ">>>><")
    metric = "Micro-F1" if report.multi_label else "Accuracy"
    kind = "several labels to a row" if report.multi_label else "one label to a row"
    terminal.show(
        "",
        f"{metric} {report.score:.3f}, majority baseline {report.baseline:.3f}, "
        f"macro-F1 {report.macro_f1:.3f}.",
        *(
            f"{RECORDS[code].name}: "
            + (f"{one.score:.3f} on {counted(one.tested, 'row')}." if one.tested else "not tested.")
            for code, one in report.per_language.items()
            if len(report.per_language) > 1
        ),
        f"Trained on {counted(report.rows, 'row')} with {kind}. The scores are from "
        f"{report.tested:,} of them, each held out with its near-duplicates.",
        "",
        saved,
        *(_compared(report.comparison, start) if report.comparison else ()),
    )


def _compared(found: Comparison, start: str) -> list[str]:
    change = "gain" if found.rows_better > found.rows_worse else "loss"
    verdict = f"The {change} is more than noise" if found.more_than_noise else "That could be noise"
    odds = f"p = {found.p_value:.3f}" if found.p_value >= 0.001 else "p < 0.001"
    lines = [
        f"On those rows it scores {found.after:.3f}, against {found.before:.3f} for {start}: "
        f"better on {found.rows_better:,}, and worse on {found.rows_worse:,}. {verdict} ({odds})."
    ]
    if not found.before:
        lines.append(
            "Every one of them was a correction, so no loss could show. Confirm some right answers "
            "too, for a fair comparison."
        )
    return lines
