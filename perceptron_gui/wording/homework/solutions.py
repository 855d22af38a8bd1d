"""The texts and tables of an exercise, and of its worked solution."""

from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.learning.training.frame import Frame
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.learning.training.run import Run
from perceptron_gui.wording.numbers import counted, factor, number, plus, signed, vector
from perceptron_gui.wording.outcomes import rule_title
from perceptron_gui.wording.updates import update_titles
from perceptron_gui.wording.visits import REPORTED, frame_cells

_HANDWRITTEN_DIGITS = {"x": 12, "z": 24, "w": 16}  # by column; any other holds 5

Table = list[list[str]]  # the heading, and then the rows


def points_table(dataset: Dataset) -> Table:
    table = [["Row", "x₁", "x₂", "y"]]
    for row, (point, label) in enumerate(zip(dataset.points, dataset.labels, strict=True), 1):
        table.append([f"{row}", *map(number, point), signed(f"{label:+}")])
    return table


def blank_table(problem: Problem, rows: int) -> tuple[Table, list[str]]:
    """A table of updates to fill in, and a row as wide as handwriting would make it."""
    titles = update_titles(problem)
    handwriting = ["0" * _HANDWRITTEN_DIGITS.get(title, 5) for title in titles]
    return [titles, *([""] * len(titles) for _ in range(rows))], handwriting


def worked_epochs(run: Run) -> int:
    """Up to the first that makes no update. Any later ones would only repeat it."""
    updates = run.history.updates.tolist()
    return updates.index(0) + 1 if 0 in updates else len(updates)


def answer(run: Run) -> str:
    *w, b = run.last_classifier().weights
    settings = run.problem.settings
    weights = "weights" if settings.rule == "classic" else f"{rule_title(settings)} weights"
    length = f"{counted(run.updates, 'update')} in {counted(run.epochs, 'epoch')}"
    return f"After {length}, the {weights} are w = {vector(w)} and b = {number(b)}."


def worked_table(run: Run) -> Table:
    """Every visit, with its score worked out. The weights stand only where they change."""
    settings = run.problem.settings
    titles = ["Epoch", "Row", "y", "z", "Wrong", "w", "b"]
    if settings.rule != "classic":
        titles.append(REPORTED)
    table = [[rule_title(settings).capitalize() if each == REPORTED else each for each in titles]]
    for position in range(run.position_of("epoch", worked_epochs(run)) + 1):
        frame = run.frame(position)
        [cells] = frame_cells(frame)
        if frame.visit:
            cells |= {"z": f"{_score_sum(frame)} = {cells['z']}", "y": signed(cells["y"])}
        if frame.visit and not frame.visit.updated:
            cells |= {"w": "", "b": ""}
        table.append([cells.get(title, "") for title in titles])
    return table


def _score_sum(frame: Frame) -> str:
    assert frame.visit
    *w, b = frame.visit.before.trained
    terms = (f"{factor(weight)}·{factor(x)}" for weight, x in zip(w, frame.visit.x, strict=True))
    return " + ".join(terms) + ("" if frame.problem.settings.no_bias else f" {plus(b)}")
