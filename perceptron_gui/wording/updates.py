"""A run's updates as a table of short texts, in the units trained on."""

from collections.abc import Iterator

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, class_index
from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.runs.updates import Updates, updates_of
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.wording.bias import AS_B, Bias
from perceptron_gui.wording.classes import class_title
from perceptron_gui.wording.numbers import number, vector, whole_vector

Cells = dict[str, str]  # by the column's title


def update_titles(problem: Problem, bias: Bias = AS_B) -> list[str]:
    """With many classes, y and k are classes, counted from 1."""
    if problem.batch_size > 1:
        return ["Update", "Epoch", "Group", "w", bias.symbol]
    titles = ["Update", "Epoch", "Row", "x", "y"]
    if problem.line_count > 1:
        titles.append("k")
    return [*titles, "z", *weight_titles(problem, bias)]


def weight_titles(problem: Problem, bias: Bias) -> list[str]:
    """The columns of what is learned."""
    if not problem.has_weights:
        return ["α", bias.symbol]
    return ["α", "w", bias.symbol] if problem.is_dual else ["w", bias.symbol]


def update_lines(run: Run, bias: Bias = AS_B) -> Iterator[list[str]]:
    """The start, and then each update. With many classes, each class that moved has a line."""
    titles = update_titles(run.problem, bias)
    for cells in _all_cells(run, bias):
        yield [cells.get(title, "") for title in titles]


def brief_titles(problem: Problem, bias: Bias = AS_B) -> list[str]:
    """For a narrow table, with one line for each update."""
    if problem.line_count > 1:
        return ["epoch", "row", f"w and {bias.symbol} that moved"]
    return [
        "epoch",
        "row" if problem.batch_size == 1 else "group",
        "α" if problem.is_dual else "w",
        bias.symbol,
    ]


def brief_line(frame: Frame, bias: Bias = AS_B) -> list[str]:
    """For the frame at the start, or just after an update."""
    problem, visit, working = frame.problem, frame.visit, frame.working
    row = f"{visit.row + 1:,}" if visit else ""
    if visit and problem.batch_size > 1:
        row = f"{(frame.place.epoch_visits - 1) // problem.batch_size + 1:,}"
    if problem.line_count > 1:
        moved = np.flatnonzero(visit.steps) if visit else range(problem.line_count)
        names, lines = problem.dataset.class_names, working.trained
        each = (
            f"{class_title(names[k])}: {vector(lines[k, :-1])}, {bias.value(lines[k, -1])}"
            for k in moved
        )
        return [f"{frame.epoch:,}", row, "\n".join(each)]
    if problem.is_dual:
        return [f"{frame.epoch:,}", row, vector(working.alphas), bias.value(working.bias)]
    return [f"{frame.epoch:,}", row, vector(working.trained[:-1]), bias.value(working.bias)]


def _all_cells(run: Run, bias: Bias) -> Iterator[Cells]:
    problem, start = run.problem, run.frame(0).working
    if problem.has_weights:
        lines = start.trained.reshape(problem.line_count, -1)
        for k, line in enumerate(lines):
            yield {"Update": "" if k else "start", "k": f"{k + 1}", **line_cells(line, bias)}
    else:
        yield {"Update": "start", bias.symbol: bias.value(start.bias)}
    for updates in updates_of(run):
        for index in range(len(updates.numbers)):
            yield from _update_cells(problem, updates, index, bias)


def _update_cells(problem: Problem, updates: Updates, index: int, bias: Bias) -> Iterator[Cells]:
    label = int(updates.labels[index])
    cells = {
        "Update": f"{updates.numbers[index]}",
        "Epoch": f"{updates.epochs[index]}",
        "Group": f"{updates.groups[index]}",
        "Row": f"{updates.rows[index] + 1}",
        "x": whole_vector(updates.x[index]),
        "y": label_cell(problem, label),
    }
    if problem.line_count > 1:
        before, after = updates.before.trained[index], updates.after.trained[index]
        moved = np.flatnonzero((before != after).any(axis=1)).tolist()
        for k in moved or [class_index(label)]:  # a row at the origin may move nothing
            score = number(updates.scores_before[index, k])
            yield {**cells, "k": f"{k + 1}", "z": score, **line_cells(after[k], bias)}
            cells = {}
        return
    cells["z"] = number(updates.scores_before[index])
    if problem.is_dual:
        cells["α"] = number(updates.alphas[index])
        cells[bias.symbol] = bias.value(updates.biases[index])
    if problem.has_weights:
        cells |= line_cells(updates.after.trained[index], bias)
    yield cells


def label_cell(problem: Problem, label: int) -> str:
    return f"{class_index(label) + 1}" if problem.line_count > 1 else f"{label:+}"


def line_cells(line: Floats, bias: Bias) -> Cells:
    return {"w": whole_vector(line[:-1]), bias.symbol: bias.value(line[-1])}
