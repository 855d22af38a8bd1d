"""The strips above and below the plot. Each takes its room from a box and returns the rest."""

from PySide6.QtCore import QRectF

from perceptron_gui.ui.figures.ink import RIGHT, Ink
from perceptron_gui.ui.figures.plot.explanation import arithmetic, has_long_sums
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.wording.equations import equation
from perceptron_gui.wording.outcomes import held_out_count, progress_line
from perceptron_gui.wording.verdicts import headline

_MOST_CAPTION = 600


def draw_caption(ink: Ink, scene: Scene, box: QRectF) -> QRectF:
    lesson = scene.lesson
    if not lesson.caption:
        return box
    left, top, room = box.left(), box.top(), box.width()
    if lesson.title:
        ink.text((left, top + 10), lesson.title, 16, bold=True, room=room)
        top += 22
    caption = " ".join(lesson.caption.split())
    caption = caption if len(caption) <= _MOST_CAPTION else caption[:_MOST_CAPTION] + "…"
    height = ink.measure(caption, 14, room).height()
    ink.paragraph(QRectF(left, top, room, height), caption, 14)
    top += height
    if lesson.credit:
        size = ink.fitted([lesson.credit], 11, room)
        ink.text((left, top + 9), lesson.credit, size, ink.theme.muted, room=room)
        top += 16
    return box.adjusted(0, top + 6 - box.top(), 0, 0)


def draw_count(ink: Ink, scene: Scene, box: QRectF) -> QRectF:
    frame, theme, middle = scene.frame, ink.theme, box.top() + 18
    rows = len(frame.problem.train)
    count = f"Misclassified {frame.misclassified:,} of {rows:,}"
    size = ink.fitted([f"Misclassified {rows:,} of {rows:,}"], 28, box.width() * 0.56, True)
    colour = theme.good if rows and not frame.misclassified else theme.text
    room = box.width() - ink.text((box.left(), middle), count, size, colour, bold=True) - 16
    lines = [(progress_line(frame) + held_out_count(frame, " · "), 16, theme.text)]
    if scene.shows("verdict") and scene.analysis:
        lines += [
            (headline(scene.analysis), 13, theme.good if scene.analysis.separable else theme.bad)
        ]
    for index, (text, size, colour) in enumerate(lines):
        at = box.right(), middle + 19 * index - 9 * (len(lines) - 1)
        ink.text(at, text, ink.fitted([text], size, room), colour, RIGHT, room=room)
    return box.adjusted(0, 40, 0, 0)


def draw_footer(ink: Ink, scene: Scene, box: QRectF) -> QRectF:
    """A visit's arithmetic, or else the equation of a picture that stands alone."""
    frame, room = scene.frame, box.width() - 24
    if scene.view.unit != "epoch" and len(frame.problem.train):
        lines = _arithmetic_lines(ink, scene, room)
    elif scene.standalone:
        lines = [(equation(frame.problem, frame.reported.weights.tolist()), ink.theme.text)]
    else:
        return box
    size, pitch = (16, 22) if len(lines) <= 3 else (15, 19)
    height = pitch * len(lines) + 10
    strip = QRectF(box.left(), box.bottom() - height, box.width(), height)
    ink.use(fill=ink.theme.panel).drawRoundedRect(strip, 6, 6)
    for index, (line, colour) in enumerate(lines):
        at = strip.left() + 12, strip.top() + 5 + pitch * (index + 0.5)
        ink.text(at, line, ink.fitted([line], size, room), colour, room=room)
    return box.adjusted(0, 0, 0, -height - 2)


def _arithmetic_lines(ink: Ink, scene: Scene, room: float) -> list[tuple[str, str]]:
    """With as many terms as can be read."""
    plain, theme = ink.theme.text, ink.theme
    outcome = theme.bad if scene.update else theme.good
    outcome = plain if scene.question or not scene.visit else outcome
    for most_terms in (6, 5, 4, 3, 2):
        (point, _), score, update = arithmetic(scene, most_terms)
        lines = [(point, plain), (" ".join(score), outcome), (" ".join(update), plain)]
        if has_long_sums(scene.frame.problem):
            lines[1:] = [(score[0], plain), (f"    {score[1]}", outcome)]
            lines += [(update[0], plain), (f"    {update[1]}", plain)]
        if (
            scene.frame.problem.width <= 2
            or ink.fitted([line for line, _ in lines], 12, room) == 12
        ):
            break
    return lines
