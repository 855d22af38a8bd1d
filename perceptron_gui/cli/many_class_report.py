"""The result of `check` for many classes, as JSON fields and as text."""

from typing import TypedDict

from perceptron_gui.cli.check_report import common_fields
from perceptron_gui.learning.analysis.verdict import ManyClassAnalysis, OneVsRestAnalysis
from perceptron_gui.learning.separability import ArgmaxWitness, Separable
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.wording.numbers import rounded, typed_form
from perceptron_gui.wording.verdicts import many_class_headline, many_class_reason


class WitnessRow(TypedDict):
    row: int
    point: list[float]
    label: str
    rival: str
    coefficient: float


def verdict_fields(analysis: ManyClassAnalysis) -> dict[str, object]:
    fields = common_fields(analysis)
    if isinstance(analysis, OneVsRestAnalysis):
        return {**fields, "inseparable": analysis.inseparable}
    verdict = analysis.verdict
    if isinstance(verdict, ArgmaxWitness):
        witness = _witness(analysis.problem, verdict)
        return {**fields, "touching": verdict.touching, "witness": witness}
    long_weights = None
    if verdict.long_weights:  # as text, since JSON readers round numbers to floats
        long_weights = [[f"{weight:g}" for weight in line] for line in verdict.long_weights]
    weights, bias = verdict.weights.tolist(), verdict.bias.tolist()
    return {**fields, "weights": weights, "bias": bias, "long_weights": long_weights}


def verdict_text(analysis: ManyClassAnalysis) -> str:
    names, lines = analysis.problem.dataset.class_names, [f"{many_class_headline(analysis)}."]
    if isinstance(analysis, OneVsRestAnalysis):
        for name, each in zip(names, analysis.verdicts, strict=True):
            if isinstance(each, Separable):
                lines.append(f"  {name}: separable, by {rounded(each.margin)}")
            else:
                lines.append(f"  {name}: not separable")
    elif isinstance(verdict := analysis.verdict, ArgmaxWitness):
        lines.append(many_class_reason(analysis))
        lines += [
            f"  row {row['row']}: ({typed_form(row['point'])}), {row['label']} against "
            f"{row['rival']}, coefficient {row['coefficient']:.6g}"
            for row in _witness(analysis.problem, verdict)
        ]
    else:
        for index, name in enumerate(names):
            weights, bias = typed_form(verdict.weights[index]), typed_form([verdict.bias[index]])
            if verdict.long_weights:
                *digits, bias = (f"{weight:g}" for weight in verdict.long_weights[index])
                weights = ", ".join(digits)
            lines.append(f"  {name}: weights {weights}; bias {bias}")
    return "\n".join(lines)


def _witness(problem: Problem, verdict: ArgmaxWitness) -> list[WitnessRow]:
    return [
        WitnessRow(
            row=int(problem.dataset_rows(row)) + 1,
            point=problem.train_features[row].tolist(),
            label=problem.dataset.class_name(problem.train.labels[row]),
            rival=problem.dataset.class_names[rival],
            coefficient=float(coefficient),
        )
        for row, rival, coefficient in zip(
            verdict.rows, verdict.rivals, verdict.coefficients, strict=True
        )
    ]
