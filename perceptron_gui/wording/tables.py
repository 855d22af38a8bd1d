"""A run's updates and visits as tables of short texts, in the units trained on.

The model's parameters give the columns. Where it has several units, each has a line, and k counts
them from 1. With many classes, y counts the classes in the same way.
"""

from collections.abc import Iterator
from itertools import groupby

import numpy as np

from perceptron_gui.learning.data.dataset import class_index
from perceptron_gui.learning.models.model import Classifier, Parameter
from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.runs.updates import Updates, updates_of
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.wording.notation import AS_B, Bias, class_title
from perceptron_gui.wording.numbers import listed, number, vector, whole_vector

Cells = dict[str, str]  # by the column's title
REPORTED = "Reported"


def weight_titles(problem: Problem, bias: Bias) -> list[str]:
    """The symbols of what is learned."""
    parameters = problem.classifier(problem.start).parameters
    return list(dict.fromkeys(bias.written(parameter.symbol)[0] for parameter in parameters))


def _columns(classifier: Classifier, bias: Bias) -> dict[str, str]:
    """The title of each role's column. Layers share their columns, as in "W, v"."""
    symbols: dict[str, dict[str, None]] = {}
    for parameter in classifier.parameters:
        symbols.setdefault(parameter.role, {})[bias.written(parameter.symbol)[0]] = None
    return {role: ", ".join(each) for role, each in symbols.items()}


def _column_titles(problem: Problem, bias: Bias) -> list[str]:
    return list(_columns(problem.classifier(problem.start), bias).values())


def unit_count(problem: Problem) -> int:
    return len(_units(problem.classifier(problem.start)))


# The table of updates.


def update_titles(problem: Problem, bias: Bias = AS_B) -> list[str]:
    unit = ["k"] if unit_count(problem) > 1 else []
    if problem.batch_size > 1:
        return ["Update", "Epoch", "Group", *unit, *_column_titles(problem, bias)]
    return ["Update", "Epoch", "Row", "x", "y", *unit, "z", *_column_titles(problem, bias)]


def update_lines(run: Run, bias: Bias = AS_B) -> Iterator[list[str]]:
    """The start, and then each update. Of several units, only those that moved have a line."""
    titles, start = (
        update_titles(run.problem, bias),
        _weight_cells(run.frame(0).working, None, bias),
    )
    start[0]["Update"] = "start"
    yield from _lines(start, titles)
    for updates in updates_of(run):
        for index in range(len(updates.numbers)):
            yield from _lines(_update_cells(run.problem, updates, index, bias), titles)


def _update_cells(problem: Problem, updates: Updates, index: int, bias: Bias) -> list[Cells]:
    row, label = int(updates.rows[index]), int(updates.labels[index])
    before = problem.classifier(updates.before.fixed_point[index])
    after = problem.classifier(updates.after.fixed_point[index])
    lines = _weight_cells(after, row, bias)
    _add_scores(lines, np.atleast_1d(updates.scores_before[index]))
    if len(lines) > 1:  # a point at the origin may move nothing
        own = class_index(label) if problem.is_multiclass else len(lines) - 1
        lines = [lines[k] for k in _moved(before, after) or [own]]
    lines[0] |= {
        "Update": f"{updates.numbers[index]}",
        "Epoch": f"{updates.epochs[index]}",
        "Group": f"{updates.batches[index]}",
        "Row": f"{row + 1}",
        "x": whole_vector(updates.x[index]),
        "y": _label_cell(problem, label),
    }
    return lines


# The same for a narrow panel, with one line for each update.


def brief_titles(problem: Problem, bias: Bias = AS_B) -> list[str]:
    where, weights = "row" if problem.batch_size == 1 else "batch", weight_titles(problem, bias)
    if unit_count(problem) > 1:
        return ["epoch", where, f"{listed(weights)} that moved"]
    return ["epoch", where, *weights]


def brief_line(frame: Frame, bias: Bias = AS_B) -> list[str]:
    """For the frame at the start, or just after an update."""
    problem, visit, units = frame.problem, frame.visit, _units(frame.working)
    where = f"{visit.row + 1:,}" if visit else ""
    if visit and problem.batch_size > 1:
        where = f"{(frame.counters.epoch_visits - 1) // problem.batch_size + 1:,}"

    def texts(unit: list[Parameter]) -> list[str]:
        return [_text(each, bias) if each.role == "bias" else vector(each.values) for each in unit]

    if len(units) == 1:
        return [f"{frame.epoch:,}", where, *texts(units[0])]
    moved = [units[k] for k in _moved(visit.before, visit.after)] if visit else units
    lines = (f"{class_title(unit[0].unit) or 'output'}: {', '.join(texts(unit))}" for unit in moved)
    return [f"{frame.epoch:,}", where, "\n".join(lines)]


# The table of visits.


def visit_titles(problem: Problem, bias: Bias = AS_B) -> list[str]:
    unit = ["k"] if unit_count(problem) > 1 else []
    titles = ["Epoch", "Row", "x", "y", *unit, "z", "Wrong", *_column_titles(problem, bias)]
    return titles if problem.settings.rule == "classic" else [*titles, REPORTED]


def visit_lines(run: Run, bias: Bias = AS_B) -> Iterator[list[str]]:
    """The start, and then each visit, whether it updated or not."""
    titles = visit_titles(run.problem, bias)
    for position in range(run.length("sample") + 1):
        yield from _lines(frame_cells(run.frame(position), bias), titles)


def frame_cells(frame: Frame, bias: Bias = AS_B) -> list[Cells]:
    """The reported weights stand only where they differ from the working ones."""
    visit = frame.visit
    lines = _weight_cells(frame.working, visit.row if visit else None, bias)
    reported = _units(frame.reported)
    for k in _moved(frame.working, frame.reported):
        unit = reported[k]
        if any(each.role == "weights" for each in unit):  # they say the same as the αs, in short
            unit = [each for each in unit if each.role != "per point"]
        lines[k][REPORTED] = ", ".join(_text(each, bias) for each in unit)
    if not visit:
        lines[0]["Epoch"] = "start"
        return lines
    _add_scores(lines, visit.scores)
    lines[0] |= {
        "Epoch": f"{frame.epoch}",
        "Row": f"{visit.row + 1}",
        "x": whole_vector(visit.x),
        "y": _label_cell(frame.problem, visit.label),
        "Wrong": "yes" if visit.mistake else "no",
    }
    return lines


def _units(classifier: Classifier) -> list[list[Parameter]]:
    return [list(each) for _, each in groupby(classifier.parameters, key=lambda each: each.unit)]


def _moved(before: Classifier, after: Classifier) -> list[int]:
    """The units whose weights differ."""
    units = zip(_units(before), _units(after), strict=True)
    return [
        k
        for k, (old, new) in enumerate(units)
        if any((one.values != other.values).any() for one, other in zip(old, new, strict=True))
    ]


def _weight_cells(classifier: Classifier, row: int | None, bias: Bias) -> list[Cells]:
    """A line for each unit. Of the weights that each point has, it gives only that of the `row`."""
    lines, columns = [], _columns(classifier, bias)
    for k, unit in enumerate(_units(classifier), 1):
        cells = {"k": f"{k}"}
        for parameter in unit:
            if parameter.role != "per point":
                cells[columns[parameter.role]] = _text(parameter, bias)
            elif row is not None:
                cells[columns[parameter.role]] = number(parameter.values[row])
        lines.append(cells)
    return lines


def _add_scores(lines: list[Cells], scores: np.ndarray) -> None:
    """The units that give the scores come last."""
    for cells, score in zip(lines[-len(scores) :], scores, strict=True):
        cells["z"] = number(score)


def _text(parameter: Parameter, bias: Bias) -> str:
    if parameter.role == "bias":
        return number(bias.written(parameter.symbol)[1] * parameter.values[0])
    return whole_vector(parameter.values)


def _label_cell(problem: Problem, label: int) -> str:
    return f"{class_index(label) + 1}" if problem.is_multiclass else f"{label:+}"


def _lines(lines: list[Cells], titles: list[str]) -> Iterator[list[str]]:
    return ([cells.get(title, "") for title in titles] for cells in lines)
