"""What a web page says in text: beside its slider, and to a screen reader."""

from perceptron_gui.files.lesson import Lesson
from perceptron_gui.learning.runs.run import Run, StepUnit
from perceptron_gui.ui.figures.catalogue import FIGURES, open_figures
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.wording.arithmetic import tellings
from perceptron_gui.wording.equations import equations
from perceptron_gui.wording.numbers import counted
from perceptron_gui.wording.outcomes import ending, held_out_count, loss_line, progress_line
from perceptron_gui.wording.verdicts import headline


def place_in(run: Run, unit: StepUnit, count: int) -> str:
    if count > run.length(unit):
        return "End"
    return f"{unit.capitalize()} {count:,} of {run.length(unit):,}"


def about(lesson: Lesson) -> str:
    dataset = lesson.dataset
    points = f"A plot of {counted(len(dataset), 'point')}"
    classes = f"{points} in the classes {', '.join(dataset.class_names)}"
    return _as_sentences([lesson.caption, lesson.credit, classes])


def description(scene: Scene) -> str:
    frame, problem = scene.frame, scene.problem
    if not len(problem.train):
        return "There are no points."
    parts = [progress_line(frame)]
    if scene.view.unit != "epoch":
        fullest = next(tellings(frame, scene.visit, bias=scene.bias))
        parts += [sentence.text for sentence in fullest]
    if not scene.no_line_yet:
        parts.append(f"Misclassified {frame.misclassified:,} of {len(problem.train):,}")
        parts += [loss_line(frame), held_out_count(frame) if problem.test else ""]
        parts += equations(problem, frame.reported, scene.bias)
    parts.append(ending(frame))
    if scene.verdict and scene.shows("verdict"):
        parts.append(headline(scene.verdict))
    figures = [FIGURES[name]() for name in open_figures(scene.view)]
    parts += [figure.description(scene) for figure in figures if figure.applies(scene)]
    return _as_sentences(parts)


def _as_sentences(parts: list[str]) -> str:
    return " ".join(part if part[-1] in ".?!:" else f"{part}." for part in parts if part)
