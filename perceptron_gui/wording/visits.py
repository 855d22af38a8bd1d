"""A run's visits as a table of short texts, right ones too, in the units trained on."""

from collections.abc import Iterator

from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.wording.bias import AS_B, Bias
from perceptron_gui.wording.numbers import number, whole_vector
from perceptron_gui.wording.updates import Cells, label_cell, line_cells, weight_titles

REPORTED = "Reported"


def visit_titles(problem: Problem, bias: Bias = AS_B) -> list[str]:
    """With many classes, y and k are classes, counted from 1."""
    titles = ["Epoch", "Row", "x", "y"]
    if problem.line_count > 1:
        titles.append("k")
    titles += ["z", "Wrong", *weight_titles(problem, bias)]
    return titles if problem.settings.rule == "classic" else [*titles, REPORTED]


def visit_lines(run: Run, bias: Bias = AS_B) -> Iterator[list[str]]:
    """The start, and then each visit. With many classes, each class has a line."""
    titles = visit_titles(run.problem, bias)
    for position in range(run.length("sample") + 1):
        for cells in frame_cells(run.frame(position), bias):
            yield [cells.get(title, "") for title in titles]


def frame_cells(frame: Frame, bias: Bias = AS_B) -> list[Cells]:
    problem, visit = frame.problem, frame.visit
    lines = _weight_cells(frame, bias)
    if not visit:
        lines[0]["Epoch"] = "start"
        return lines
    for cells, score in zip(lines, visit.scores, strict=True):
        cells["z"] = number(score)
    lines[0] |= {
        "Epoch": f"{frame.epoch}",
        "Row": f"{visit.row + 1}",
        "x": whole_vector(visit.x),
        "y": label_cell(problem, visit.label),
        "Wrong": "yes" if visit.mistake else "no",
    }
    if problem.is_dual:
        lines[0]["α"] = number(frame.working.alphas[visit.row])
    return lines


def _weight_cells(frame: Frame, bias: Bias) -> list[Cells]:
    """The reported weights stand only where they differ from the working ones."""
    problem, working, reported = frame.problem, frame.working, frame.reported
    if not problem.has_weights:
        cells = {bias.symbol: bias.value(working.bias)}
        if (reported.alphas != working.alphas).any():
            cells[REPORTED] = f"{whole_vector(reported.alphas)}, {bias.value(reported.bias)}"
        return [cells]
    lines, shape = [], (problem.line_count, -1)
    pairs = zip(working.trained.reshape(shape), reported.trained.reshape(shape), strict=True)
    for k, (line, reported_line) in enumerate(pairs, 1):
        lines.append({"k": f"{k}", **line_cells(line, bias)})
        if (line != reported_line).any():
            lines[-1][REPORTED] = ", ".join(line_cells(reported_line, bias).values())
    return lines
