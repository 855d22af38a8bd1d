"""The result of `check`, as JSON fields and as text."""

from decimal import Decimal
from typing import TypedDict

from perceptron_gui.learning.analysis.labellings import Labellings
from perceptron_gui.learning.analysis.verdict import Analysis, AnyAnalysis, moved_origin
from perceptron_gui.learning.separability import Bound, Inseparable, Separable
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.wording.numbers import typed_form, whole
from perceptron_gui.wording.verdicts import headline, reason


class WitnessRow(TypedDict):
    row: int
    point: list[float]
    label: int
    coefficient: float


def common_fields(analysis: AnyAnalysis) -> dict[str, object]:
    origin = moved_origin(analysis.problem)
    return {
        "separable": analysis.separable,
        "scaled_origin": None if origin is None else origin.tolist(),
    }


def verdict_fields(
    analysis: Analysis, bound: Bound | None, labellings: Labellings | None
) -> dict[str, object]:
    verdict, fields = analysis.verdict, common_fields(analysis)
    if labellings:
        fields["labellings"] = {"separable": labellings.count, "of": len(labellings.labels)}
    if isinstance(verdict, Inseparable):
        witness = _witness(analysis.problem, verdict)
        return {**fields, "touching": verdict.touching, "witness": witness}
    long_line = None
    if line := verdict.long_line:  # as text, since JSON readers round numbers to floats
        long_line = {"weights": [_digits(w) for w in line.weights], "bias": _digits(line.bias)}
    return {
        **fields,
        "weights": verdict.weights.tolist(),
        "bias": verdict.bias,
        "long_line": long_line,
        "margin": verdict.margin,
        "widest": verdict.widest,
        "mistake_bound": bound.updates if bound else None,
    }


def verdict_text(analysis: Analysis, bound: Bound | None, labellings: Labellings | None) -> str:
    verdict, origin = analysis.verdict, moved_origin(analysis.problem)
    lines = [f"{headline(analysis)}."]
    if origin is not None:
        lines.append(f"The scaled origin is ({typed_form(origin)}) in the data's own units.")
    if isinstance(verdict, Separable):
        lines += _line_text(verdict)
        if bound:
            lines.append(f"Mistake bound: at most {whole(bound.updates)} updates.")
    else:
        lines.append(reason(analysis))
        lines += [
            f"  row {row['row']}: ({typed_form(row['point'])}), label {row['label']:+d}, "
            f"coefficient {row['coefficient']:.6g}"
            for row in _witness(analysis.problem, verdict)
        ]
    if labellings:
        total, count = len(labellings.labels), labellings.count
        lines.append(f"Of the {total:,} ways to label these points, {count:,} are separable.")
    return "\n".join(lines)


def _line_text(verdict: Separable) -> list[str]:
    if line := verdict.long_line:
        title = "The widest-margin line, which needs more digits than floating point holds:"
        weights, bias = ", ".join(map(_digits, line.weights)), _digits(line.bias)
    else:
        title = (
            "The widest-margin line:" if verdict.widest else "A separating line, not the widest:"
        )
        weights, bias = typed_form(verdict.weights), typed_form([verdict.bias])
    return [title, f"  weights {weights}", f"  bias    {bias}"]


def _digits(value: Decimal) -> str:
    return f"{value:g}"


def _witness(problem: Problem, verdict: Inseparable) -> list[WitnessRow]:
    return [
        WitnessRow(
            row=int(problem.dataset_rows(row)) + 1,
            point=problem.train_features[row].tolist(),
            label=int(problem.train.labels[row]),
            coefficient=float(coefficient),
        )
        for row, coefficient in zip(verdict.rows, verdict.coefficients, strict=True)
    ]
