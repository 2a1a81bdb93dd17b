"""A sweep as a plot: validation and test scores against the param with the most values."""

import math
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from stages.figures.charts import COLOURS, MARKERS, chart
from workflows.trials import Trial, varied


def _in_order(values: set[str]) -> list[str]:
    """Numbers by size, then the rest."""

    def size(value: str) -> float:
        try:
            return float(value)
        except ValueError:
            return math.inf

    return sorted(sorted(values), key=size)


def draw_sweep(trials: Sequence[Trial], path: Path) -> None:
    names = varied(trials)
    values = {key: {t.params[key] for t in trials if key in t.params} for key in names}
    along = max(values, key=lambda key: len(values[key]), default="")
    ticks = _in_order(values.get(along, set()))
    lines = defaultdict(list)
    for trial in trials:
        others = [
            f"{names[k]} {trial.params[k]}" for k in names if k != along and k in trial.params
        ]
        lines[", ".join([trial.run, *others])].append(trial)

    score = trials[0].score
    with chart(path, f"Sweep: {score}", 8, 3.8 + 0.11 * len(lines)) as figure:
        validation, test = figure.subplots(1, 2, sharey=True)
        for index, (label, line) in enumerate(sorted(lines.items())):
            colour, marker = COLOURS[index % len(COLOURS)], MARKERS[index % len(MARKERS)]
            shift = 0.12 * (index - (len(lines) - 1) / 2) / len(lines)
            points = [(ticks.index(t.params[along]) + shift, t) for t in line if along in t.params]
            points.sort(key=lambda point: point[0])
            for axes, key in ((validation, "validation"), (test, line[0].score)):
                if key not in line[0].numbers:
                    continue
                named = {"color": colour, "label": label if axes is test else None}
                if points:
                    scores = [trial.numbers[key] for _, trial in points]
                    axes.plot([place for place, _ in points], scores, marker=marker, **named)
                else:
                    axes.axhline(line[0].numbers[key], ls="--", **named)
            for place, trial in points:
                if "ci_low" in trial.numbers:
                    bounds = trial.numbers["ci_low"], trial.numbers["ci_high"]
                    test.vlines(place, *bounds, color=colour, alpha=0.5)
        validation.set(title="Validation, which chooses", ylabel=score)
        test.set(title="Test, with 95% intervals")
        for axes in (validation, test):
            axes.set_xticks(range(len(ticks)), ticks)
            axes.set_xlabel(names.get(along, ""))
            axes.margins(0.12)
            axes.grid(axis="y")
        figure.legend(loc="outside lower center", ncols=2)
