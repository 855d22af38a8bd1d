"""The quiet line at the foot of a slide: how the run stands, and the line's equation."""

from perceptron_gui.ui.figures.catalogue import main_figure
from perceptron_gui.ui.figures.drawing.lettering import text_width
from perceptron_gui.ui.figures.drawing.painter import RIGHT
from perceptron_gui.ui.figures.plot.plot import Plot
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.figures.stage.text import Paragraphs, Prose
from perceptron_gui.wording.arithmetic import question
from perceptron_gui.wording.formulas import equations
from perceptron_gui.wording.numbers import counted
from perceptron_gui.wording.outcomes import (
    LONGEST_BRIEF_ENDING,
    brief_ending,
    held_out_count,
    loss_line,
)
from perceptron_gui.wording.verdicts import headline

_TYPE = 13
_DOT = " · "
_USUAL_EQUATION = "−0.00x₁ + 0.00x₂ + 0.00 = 0"


def count_of(scene: Scene, room: float) -> Paragraphs:
    """It has room for the run's longest line, so that the figures stay put."""
    paragraphs = Paragraphs()
    if not len(scene.problem.train):
        return paragraphs
    text, longest = _text(scene), _longest_text(scene)
    free = room - text_width(longest, _TYPE, False)
    if _has_equation(scene) and free > text_width(_USUAL_EQUATION, _TYPE, False):
        equation, settled = "", scene.settled
        if not (scene.question or settled.no_line_yet):
            (equation,) = equations(scene.problem, settled.frame.reported, scene.bias)
        if text_width(text + _DOT + equation, _TYPE, False) <= room:
            paragraphs.add_to_next(Prose(equation, _TYPE, room, align=RIGHT), scene.theme.muted)
    paragraphs.add(Prose(text, _TYPE, room), scene.theme.text, Prose(longest, _TYPE, room).height)
    return paragraphs


def shows_verdict(scene: Scene) -> bool:
    """It says nothing of the run where the boundary can curve."""
    return scene.shows("verdict") and scene.problem.model.is_linear


def _text(scene: Scene) -> str:
    frame, drawn = scene.frame, scene.drawn
    if scene.question:  # any count would give the answer away
        return question(scene.view.unit)
    is_as_given = not frame.updates and not scene.no_line_yet  # such a line has no run to tell of
    parts = [f"epoch {frame.epoch:,}" if _counts_epochs(scene) and frame.updates else ""]
    parts.append("" if is_as_given else counted(frame.updates, "update"))
    if not scene.no_line_yet:
        parts.append(_misclassified(scene, drawn.misclassified))
        parts += [loss_line(drawn).lower(), held_out_count(drawn)]
    if not (is_as_given and drawn.misclassified == 0):
        parts.append(brief_ending(scene.settled.frame))
    parts.append(_verdict(scene))
    text = _DOT.join(filter(None, parts))
    return text[0].upper() + text[1:]


def _longest_text(scene: Scene) -> str:
    problem, epochs = scene.problem, scene.problem.settings.epochs
    rows, held_out = len(problem.train), len(problem.test or ())
    parts = [
        f"Epoch {epochs:,}" if _counts_epochs(scene) else "",
        counted(rows * epochs, "update"),
        _misclassified(scene, rows),
        "" if problem.is_perceptron else "loss 0.000000",
        f"test {held_out:,} of {held_out:,} wrong" if held_out else "",
        LONGEST_BRIEF_ENDING,
        (_verdict(scene) or "linearly separable") if shows_verdict(scene) else "",
    ]
    return _DOT.join(filter(None, parts))


def _counts_epochs(scene: Scene) -> bool:
    return scene.view.unit != "update"


def _misclassified(scene: Scene, count: int) -> str:
    whose = " by the trained line" if scene.own_line else ""  # the rings are then the user's
    return f"{count:,} of {len(scene.problem.train):,} misclassified{whose}"


def _verdict(scene: Scene) -> str:
    if not (shows_verdict(scene) and scene.verdict):
        return ""
    text = headline(scene.verdict, with_margin=False)
    return text[0].lower() + text[1:]


def _has_equation(scene: Scene) -> bool:
    problem = scene.problem
    return (
        main_figure(scene) == Plot.name
        and problem.model.has_one_line
        and problem.feature_count <= 2
    )
