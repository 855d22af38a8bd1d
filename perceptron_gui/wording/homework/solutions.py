"""The texts and tables of an exercise, and of its worked solution."""

from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.wording.homework.answers import AnswerForm
from perceptron_gui.wording.notation import Bias
from perceptron_gui.wording.numbers import counted, listed, number, signed, vector
from perceptron_gui.wording.outcomes import rule_title
from perceptron_gui.wording.sums import SumWriter
from perceptron_gui.wording.tables import REPORTED, frame_cells, update_titles

_HANDWRITTEN_DIGITS = {"x": 12, "z": 24, "w": 16}  # by column; any other holds 5

TextTable = list[list[str]]  # the heading, and then the rows


def points_table(dataset: Dataset) -> TextTable:
    table = [["Row", "x₁", "x₂", "y"]]
    for row, (point, label) in enumerate(zip(dataset.points, dataset.labels, strict=True), 1):
        table.append([f"{row}", *map(number, point), signed(f"{label:+}")])
    return table


def blank_table(problem: Problem, bias: Bias, rows: int) -> tuple[TextTable, list[str]]:
    """A table of updates to fill in, and a row as wide as handwriting would make it."""
    titles = update_titles(problem, bias)
    handwriting = ["0" * _HANDWRITTEN_DIGITS.get(title, 5) for title in titles]
    return [titles, *([""] * len(titles) for _ in range(rows))], handwriting


def worked_epochs(run: Run) -> int:
    """Up to the first that makes no update. Any later ones would only repeat it."""
    updates = run.history.updates.tolist()
    return updates.index(0) + 1 if 0 in updates else len(updates)


def answer_blanks(problem: Problem, bias: Bias, blank: str) -> str:
    """In the order in which `mark` reads an answer."""
    return "Answer:   " + ",   ".join(
        f"{name} = {blank}" for name in AnswerForm(problem, bias).symbols
    )


def answer(run: Run, bias: Bias) -> str:
    *w, b = run.last_classifier().weights
    settings = run.problem.settings
    weights = "weights" if settings.rule == "classic" else f"{rule_title(settings)} weights"
    length = f"{counted(run.updates, 'update')} in {counted(run.epochs, 'epoch')}"
    parts = [f"w = {vector(w)}"]
    if not settings.no_bias:
        parts.insert(0 if bias.leads else 1, bias.stated(b))
    return f"After {length}, the {weights} are {listed(parts)}."


def worked_table(run: Run, bias: Bias) -> TextTable:
    """Every visit, with its score worked out. The weights stand only where they change."""
    settings = run.problem.settings
    titles = ["Epoch", "Row", "y", "z", "Wrong", "w", bias.symbol]
    if settings.rule != "classic":
        titles.append(REPORTED)
    table = [[rule_title(settings).capitalize() if each == REPORTED else each for each in titles]]
    for position in range(run.position_of("epoch", worked_epochs(run)) + 1):
        frame = run.frame(position)
        [cells] = frame_cells(frame, bias)
        if frame.visit:
            cells |= {"z": f"{_score_sum(frame, bias)} = {cells['z']}", "y": signed(cells["y"])}
        if frame.visit and not frame.visit.updated:
            cells |= {"w": "", bias.symbol: ""}
        table.append([cells.get(title, "") for title in titles])
    return table


def _score_sum(frame: Frame, bias: Bias) -> str:
    assert frame.visit
    weights, x = frame.visit.before.trained, frame.visit.x
    b = None if frame.problem.settings.no_bias else weights[-1]
    return SumWriter(exact=True, terms=len(x)).products(weights[:-1], x, b, bias.leads)
