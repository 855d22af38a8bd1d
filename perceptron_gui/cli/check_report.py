"""The result of `check`, as JSON fields and as text."""

from typing import Any

from perceptron_gui.learning.analysis import Analysis
from perceptron_gui.learning.separability import Bound, Inseparable, Separable
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.wording.numbers import typed_form, whole
from perceptron_gui.wording.verdicts import headline, reason


def verdict_fields(analysis: Analysis, bound: Bound | None) -> dict[str, Any]:
    verdict = analysis.verdict
    if not isinstance(verdict, Separable):
        return {"separable": False, "witness": _witness(analysis.problem, verdict)}
    return {
        "separable": True,
        "weights": verdict.weights.tolist(),
        "bias": verdict.bias,
        "margin": verdict.margin,
        "widest": verdict.widest,
        "mistake_bound": bound and bound.updates,
    }


def verdict_text(analysis: Analysis, bound: Bound | None) -> str:
    verdict, lines = analysis.verdict, [f"{headline(analysis)}."]
    if isinstance(verdict, Separable):
        lines += [
            "The widest-margin line:" if verdict.widest else "A separating line, not the widest:",
            f"  weights {typed_form(verdict.weights)}",
            f"  bias    {typed_form([verdict.bias])}",
        ]
        if bound:
            lines += [f"Mistake bound: at most {whole(bound.updates)} updates."]
    else:
        lines += [reason(analysis)] + [
            f"  row {row['row']}: ({typed_form(row['point'])}), label {row['label']:+d}, "
            f"coefficient {row['coefficient']:.6g}"
            for row in _witness(analysis.problem, verdict)
        ]
    return "\n".join(lines)


def _witness(problem: Problem, verdict: Inseparable) -> list[dict[str, Any]]:
    return [
        {
            "row": int(problem.dataset_rows(row)) + 1,
            "point": problem.train_features[row].tolist(),
            "label": int(problem.train.labels[row]),
            "coefficient": float(coefficient),
        }
        for row, coefficient in zip(verdict.rows, verdict.coefficients, strict=True)
    ]
