"""The `check` command, which says whether the points are linearly separable, with the proof."""

from argparse import ArgumentParser, Namespace
from decimal import Decimal
from typing import TypedDict

from perceptron_gui.cli.commands.common import (
    open_problem,
    print_json,
    remark_on_unused,
    settings_given,
)
from perceptron_gui.cli.terminal import remark, showing_progress
from perceptron_gui.learning.analysis.convergence import bound_of
from perceptron_gui.learning.analysis.labellings import Labellings, count_labellings
from perceptron_gui.learning.analysis.soft_margin import SoftMargin, soft_margin
from perceptron_gui.learning.analysis.verdict import (
    Analysis,
    AnyAnalysis,
    ManyClassAnalysis,
    OneVsRestAnalysis,
    analyse,
    analyse_many,
    moved_origin,
)
from perceptron_gui.learning.separability import ArgmaxWitness, Bound, Inseparable, Separable
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.wording.numbers import counted, rounded, typed_form, whole
from perceptron_gui.wording.verdicts import headline, many_class_headline, many_class_reason, reason

# The settings that the verdict or the mistake bound depends on.
_FOR_THE_VERDICT = {"no_bias", "scale", "lift", "test_share", "multiclass", "kernel", "hidden"}
_FOR_THE_BOUND = {"learner", "margin", "batch", "fixed_bias", "schedule", "init"}


class WitnessRow(TypedDict):
    """One point of the proof that no line separates two classes, as the JSON gives it."""

    row: int
    point: list[float]
    label: int
    coefficient: float


class MulticlassWitnessRow(TypedDict):
    """One point of the proof for many classes, with the `rival` class that it can't beat."""

    row: int
    point: list[float]
    label: str
    rival: str
    coefficient: float


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--json", action="store_true", help="Print one JSON object.")
    add("--labellings", action="store_true", help="Count those that a line can make.")
    add("--soft-margin", type=float, metavar="C", help="Also give the soft margin for this C.")


def run(options: Namespace) -> None:
    opened, problem = open_problem(options)
    with showing_progress("Checking") as progress:
        c = options.soft_margin
        soft = None if c is None else soft_margin(problem, c, progress)
        labellings = count_labellings(problem, progress) if options.labellings else None
        if problem.is_multiclass:
            many = analyse_many(problem, progress)
            fields = _multiclass_fields(many)
            text = _multiclass_text(many)
        else:
            analysis = analyse(problem, progress)
            bound = bound_of(problem, progress) if analysis.separable else None
            fields = _verdict_fields(analysis, bound, labellings)
            text = _verdict_text(analysis, bound, labellings)
    if soft:
        fields["soft_margin"] = _soft_margin_fields(soft)
        text += f"\n{_soft_margin_text(soft)}"
    _remark_on_settings(settings_given(options.source), problem)
    if not options.json:
        print(text)
        return
    if not problem.model.is_linear:  # the text says so itself
        remark(f"The verdict is about straight lines, not the {problem.model.name}’s curves.")
    print_json(opened, problem, fields)


def _remark_on_settings(given: list[str], problem: Problem) -> None:
    used = _FOR_THE_VERDICT | _FOR_THE_BOUND
    if problem.settings.test_share:
        used.add("seed")
    remark_on_unused([name for name in given if name not in used], "on the verdict")
    if problem.settings.holds_bias:
        remark("The verdict is about lines with any bias, and not just the fixed one.")


def _common_fields(analysis: AnyAnalysis) -> dict[str, object]:
    origin = moved_origin(analysis.problem)
    return {
        "separable": analysis.separable,
        "scaled_origin": None if origin is None else origin.tolist(),
    }


def _verdict_fields(
    analysis: Analysis, bound: Bound | None, labellings: Labellings | None
) -> dict[str, object]:
    verdict, fields = analysis.verdict, _common_fields(analysis)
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


def _verdict_text(analysis: Analysis, bound: Bound | None, labellings: Labellings | None) -> str:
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


def _soft_margin_fields(soft: SoftMargin) -> dict[str, object]:
    *weights, bias = soft.weights.tolist()
    return {"weights": weights, "bias": bias, "support": (soft.support + 1).tolist()}


def _soft_margin_text(soft: SoftMargin) -> str:
    rows = ", ".join(str(row + 1) for row in soft.support)
    *weights, bias = (float(f"{weight:.12g}") for weight in soft.weights)  # the rest is rounding
    return (
        f"The soft margin for C = {typed_form([soft.c])}, with "
        f"{counted(len(soft.support), 'support vector')}:\n"
        f"  weights {typed_form(weights)}\n"
        f"  bias    {typed_form([bias])}\n"
        f"  rows    {rows}"
    )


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


def _multiclass_fields(analysis: ManyClassAnalysis) -> dict[str, object]:
    fields = _common_fields(analysis)
    if isinstance(analysis, OneVsRestAnalysis):
        return {**fields, "inseparable": analysis.inseparable}
    verdict = analysis.verdict
    if isinstance(verdict, ArgmaxWitness):
        witness = _multiclass_witness(analysis.problem, verdict)
        return {**fields, "touching": verdict.touching, "witness": witness}
    long_weights = None
    if verdict.long_weights:  # as text, since JSON readers round numbers to floats
        long_weights = [[f"{weight:g}" for weight in line] for line in verdict.long_weights]
    weights, bias = verdict.weights.tolist(), verdict.bias.tolist()
    return {**fields, "weights": weights, "bias": bias, "long_weights": long_weights}


def _multiclass_text(analysis: ManyClassAnalysis) -> str:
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
            for row in _multiclass_witness(analysis.problem, verdict)
        ]
    else:
        for index, name in enumerate(names):
            weights, bias = typed_form(verdict.weights[index]), typed_form([verdict.bias[index]])
            if verdict.long_weights:
                *digits, bias = (f"{weight:g}" for weight in verdict.long_weights[index])
                weights = ", ".join(digits)
            lines.append(f"  {name}: weights {weights}; bias {bias}")
    return "\n".join(lines)


def _multiclass_witness(problem: Problem, verdict: ArgmaxWitness) -> list[MulticlassWitnessRow]:
    return [
        MulticlassWitnessRow(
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
