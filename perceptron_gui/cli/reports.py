"""The results of `train`, as JSON fields and as text."""

import math
from typing import Any

import numpy as np

from perceptron_gui.learning.baselines import TITLES, Accuracy
from perceptron_gui.learning.mistakes import named_classes
from perceptron_gui.learning.training.frame import Frame
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.learning.training.run import Run
from perceptron_gui.wording.numbers import counted, typed_form
from perceptron_gui.wording.outcomes import ending


def data_fields(problem: Problem, skipped_rows: int) -> dict[str, Any]:
    rows, positives = len(problem.train), int(np.count_nonzero(problem.train.labels > 0))
    return {
        "rows": rows,
        "skipped_rows": skipped_rows,
        "features": problem.feature_names,
        "classes": dict(zip(("-1", "+1"), problem.dataset.class_names, strict=True)),
        "class_counts": {"-1": rows - positives, "+1": positives},
    }


def training_fields(
    run: Run, frame: Frame, scores: list[float], compared: dict[str, Accuracy]
) -> dict[str, Any]:
    test = run.problem.test
    *weights, bias = (w if math.isfinite(w) else None for w in frame.reported.weights.tolist())
    fields = {
        "weights": weights,
        "bias": bias,
        "misclassified": frame.misclassified,
        "accuracy": frame.accuracy,
        "epochs": run.epochs,
        "updates": run.updates,
        "converged": run.stopped == "converged",
        "stopped": run.stopped,
        "arithmetic": _arithmetic(run.problem),
        "updates_per_epoch": run.history.updates.tolist(),
        "misclassified_per_epoch": run.history.misclassified.tolist(),
        "predictions": named_classes(np.array(scores)).tolist(),
        "test": test
        and {
            "rows": len(test),
            "misclassified": frame.test_misclassified,
            "accuracy": frame.test_accuracy,
        },
    }
    if compared:
        side = "test" if test else "train"
        fields["baselines"] = {name: getattr(compared[name], side) for name in TITLES}
    return fields


def training_text(
    run: Run, frame: Frame, scores: dict[tuple[float, ...], float], compared: dict[str, Accuracy]
) -> str:
    problem, weights = run.problem, frame.reported.weights
    rows = [
        ("Weights", typed_form(weights[:-1])),
        ("Bias", typed_form(weights[-1:])),
        ("Misclassified", f"{frame.misclassified:,} of {run.rows:,} ({frame.accuracy:.1%} right)"),
    ]
    if problem.test:
        share = f"({frame.test_accuracy:.1%} right)"
        rows += [
            ("  of the test rows", f"{frame.test_misclassified:,} of {len(problem.test):,} {share}")
        ]
    rows += [
        ("Updates", f"{run.updates:,} in {counted(run.epochs, 'epoch')}"),
        ("  in each epoch", _series(run.history.updates)),
        ("Arithmetic", _arithmetic(problem)),
    ]
    for query, score in scores.items():
        label = int(named_classes(score))
        name = problem.dataset.class_name(label)
        named = f"{label:+d}" + f" ({name})" * (name.lstrip("+") != str(label))
        rows += [("Prediction", f"{named} for ({typed_form(query)}), score {typed_form([score])}")]
    lines = [ending(frame), *(f"{name:<20}{value}" for name, value in rows)]
    if compared:
        lines += ["", f"{'Accuracy':<22}{'train':>7}" + f"{'test':>8}" * bool(problem.test)]
        for name, title in TITLES.items():
            train, test = compared[name].train, compared[name].test
            lines += [f"{title:<22}{train:>7.1%}" + ("" if test is None else f"{test:>8.1%}")]
    return "\n".join(lines)


def _arithmetic(problem: Problem) -> str:
    return "exact" if problem.units.exact else "float"


def _series(counts: Any) -> str:
    shown = counts if len(counts) <= 30 else [*counts[:20], "...", *counts[-5:]]
    return ", ".join(map(str, shown))
