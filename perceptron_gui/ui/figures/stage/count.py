"""How the run stands: the count, the epoch, the verdict and the equation."""

from typing import NamedTuple

from perceptron_gui.ui.figures.ink import Ink, Point
from perceptron_gui.ui.figures.lettering import text_width
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.figures.stage.prose import Prose
from perceptron_gui.wording.equations import equations
from perceptron_gui.wording.outcomes import held_out_count, loss_line, progress_line
from perceptron_gui.wording.verdicts import foretells_the_run, headline

_GAP = 3


class _Entry(NamedTuple):
    prose: Prose | None
    colour: str
    height: float


class Count:
    """Each entry has room for a long text, so that what is below stays put as the run goes on."""

    def __init__(self, scene: Scene, room: float) -> None:
        self._room = room
        self._entries: list[_Entry] = []
        frame, problem, theme = scene.frame, scene.problem, scene.theme
        rows, has_line = len(problem.train), not scene.no_line_yet
        if not rows:
            return
        count = f"Misclassified {frame.misclassified:,} of {rows:,}"
        longest = f"Misclassified {rows:,} of {rows:,}"
        if text_width(longest, 26, bold=True) > room:  # then it always breaks after the word
            self._add("Misclassified" if has_line else "", "Misclassified", 16, theme.text)
            count, longest = (text.removeprefix("Misclassified ") for text in (count, longest))
        colour = theme.text if frame.misclassified else theme.good
        self._add(count if has_line else "", longest, 26, colour, bold=True)
        self._add(progress_line(frame), "Epoch 000 · 0,000 updates", 16, theme.text)
        if not problem.is_perceptron:
            self._add(loss_line(frame) if has_line else "", "Loss 0.0000", 16, theme.text)
        if problem.test:
            tested = held_out_count(frame)
            self._add(tested if has_line else "", tested, 16, theme.text)
        if scene.shows("verdict"):
            verdict = scene.verdict
            colour = theme.good if verdict and verdict.separable else theme.bad
            if verdict and not foretells_the_run(verdict):
                colour = theme.muted
            self._add(headline(verdict) if verdict else "", "Separable", 14, colour)
        lines = equations(problem, frame.reported, scene.bias)
        for line, longest in zip(lines, equations(problem, None, scene.bias), strict=True):
            self._add(line if has_line else "", longest, 15, theme.text)

    @property
    def height(self) -> float:
        return sum(entry.height for entry in self._entries)

    def draw(self, ink: Ink, top_left: Point) -> None:
        left, top = top_left
        for prose, colour, height in self._entries:
            if prose:
                prose.draw(ink, (left, top), colour)
                top += height

    def _add(self, text: str, longest: str, size: int, colour: str, bold: bool = False) -> None:
        prose, kept = (Prose(one, size, self._room, bold) for one in (text, longest))
        height = max(prose.height, kept.height) + _GAP
        self._entries.append(_Entry(prose if text else None, colour, height))
