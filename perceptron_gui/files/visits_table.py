"""The table of a run's visits, right ones too. Its numbers are in the units trained on."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from perceptron_gui.files.spreadsheet import as_text, write_csv
from perceptron_gui.files.table_limits import CSV, finish_within
from perceptron_gui.files.updates_table import feature_headings, score_headings, weight_headings
from perceptron_gui.learning.progress import Progress, ignore_progress
from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.training.classifier import Classifier
from perceptron_gui.learning.training.problem import Problem


def write_visits(run: Run, path: Path, progress: Progress = ignore_progress) -> None:
    visits = finish_within(run, "sample", CSV, progress)
    write_csv(_rows(run, visits, progress), path)


def _rows(run: Run, visits: int, progress: Progress) -> Iterator[Iterable[object]]:
    yield _headings(run.problem)
    for position in range(1, visits + 1):
        progress(position / visits)
        yield _cells(run.frame(position))


def _headings(problem: Problem) -> list[str]:
    weights = ["alpha"] if problem.is_dual else []
    weights += weight_headings(problem) if problem.has_weights else ["bias"]
    if problem.settings.rule != "classic":
        weights += [f"reported {heading}" for heading in weights]
    point = [*feature_headings(problem), "label", *score_headings(problem)]
    return ["visit", "epoch", "row", *point, "mistake", "updated", *weights]


def _cells(frame: Frame) -> list[object]:
    problem, visit = frame.problem, frame.visit
    assert visit
    label: object = visit.label
    if problem.line_count > 1:
        label = as_text(problem.dataset.class_name(visit.label))
    weights = _weights(problem, frame.working, visit.row)
    if problem.settings.rule != "classic":
        weights += _weights(problem, frame.reported, visit.row)
    point = [*visit.x.tolist(), label, *visit.scores.tolist()]
    outcome = [str(visit.mistake).lower(), str(visit.updated).lower()]
    return [frame.position, frame.epoch, visit.row + 1, *point, *outcome, *weights]


def _weights(problem: Problem, classifier: Classifier, row: int) -> list[float]:
    alpha = [float(classifier.alphas[row])] if problem.is_dual else []
    if not problem.has_weights:
        return [*alpha, classifier.bias]
    return [*alpha, *classifier.trained.ravel().tolist()]
