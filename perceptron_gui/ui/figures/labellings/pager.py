"""Says which labellings are shown where they don't all fit, and turns to the others."""

from PySide6.QtCore import QRectF

from perceptron_gui.ui.figures.drawing.ink import CENTRE, Ink, Point
from perceptron_gui.ui.figures.figure import TurnTo
from perceptron_gui.ui.theme import faded

PAGER_HEIGHT = 38
_ARROW_WIDTH = 30


class Pager:
    """Two arrows, and between them a bar of all the labellings, with the separable ones first."""

    def __init__(self, box: QRectF, total: int, page_size: int, wanted: int) -> None:
        self._box, self._total, self._page_size = box, total, page_size
        self._bar = QRectF(box.left(), box.top() + 23, box.width(), 9)
        self._bar.adjust(_ARROW_WIDTH, 0, -_ARROW_WIDTH, 0)
        first = self._page_of(wanted)
        self.shown = range(first, min(first + page_size, total))

    def draw(self, ink: Ink, separable: int, current: int | None) -> None:
        """`current` is the place of the labelling on screen."""
        theme, bar, shown = ink.theme, self._bar, self.shown
        text = f"Showing {shown.start + 1:,} to {shown.stop:,}, separable first"
        ink.text((bar.center().x(), self._box.top() + 10), text, 12, theme.muted, CENTRE)
        ink.block(self._part(0, separable), theme.good)
        ink.block(self._part(separable, self._total), faded(theme.bad, 0.35))
        if current is not None:
            ink.circle((self._x(current + 0.5), bar.center().y()), 4, theme.paper, 1, theme.accent)
        ink.frame(self._part(shown.start, shown.stop).adjusted(-1, -3, 1, 3), theme.text, 1.5)
        self._draw_arrow(ink, self._box.left() + 4, 1, shown.start > 0)
        self._draw_arrow(ink, self._box.right() - 4, -1, shown.stop < self._total)

    def click(self, at: Point) -> TurnTo | None:
        if not self._box.contains(*at):
            return None
        if at[0] < self._bar.left():
            return self.turn(-1)
        if at[0] > self._bar.right():
            return self.turn(1)
        share = (at[0] - self._bar.left()) / max(self._bar.width(), 1)
        return TurnTo(self._page_of(int(share * self._total)))

    def turn(self, direction: int) -> TurnTo:
        return TurnTo(self._page_of(self.shown.start + direction * self._page_size))

    def _page_of(self, place: int) -> int:
        """The first place on its page."""
        return min(max(place, 0), self._total - 1) // self._page_size * self._page_size

    def _x(self, place: float) -> float:
        return self._bar.left() + self._bar.width() * place / self._total

    def _part(self, start: int, stop: int) -> QRectF:
        left, right = self._x(start), self._x(stop)
        return QRectF(left, self._bar.top(), right - left, self._bar.height())

    def _draw_arrow(self, ink: Ink, tip: float, inwards: int, leads_on: bool) -> None:
        y, base = self._bar.center().y(), tip + 13 * inwards
        colour = ink.theme.text if leads_on else ink.theme.grid
        ink.fill([[(tip, y), (base, y - 8), (base, y + 8)]], colour)
