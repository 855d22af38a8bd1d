"""The grid, its numbers and the axes' names."""

import math

from PySide6.QtCore import QRectF

from perceptron_gui.ui.figures.ink import CENTRE, RIGHT, Ink
from perceptron_gui.ui.figures.viewport import Viewport
from perceptron_gui.ui.theme import faded
from perceptron_gui.wording.numbers import signed

_LEFT, _BOTTOM, _TYPE = 62, 40, 12
_SHORT = 3  # letters


def inside_axes(box: QRectF, name: str) -> QRectF:
    """The room for the plot. A short `name` for the horizontal axis needs no line of its own."""
    rect = box.adjusted(_LEFT, 0, 0, -(_BOTTOM if len(name) > _SHORT else 22))
    return QRectF(rect.left(), rect.top(), max(rect.width(), 20), max(rect.height(), 20))


def draw_axes(ink: Ink, viewport: Viewport, names: tuple[str, str]) -> None:
    """An axis with no name is left out."""
    rect, muted = viewport.rect, ink.theme.muted
    (left, right, bottom, top), (step_x, step_y) = viewport.extent, viewport.grid
    across, name_x = _ticks(left, right, step_x, names[0])
    up, name_y = _ticks(bottom, top, step_y, names[1]) if names[1] else ({0.0: ""}, "")
    lines, pixel, end = {}, viewport.pixel, rect.right() + 10
    if len(names[0]) > _SHORT:
        at = rect.center().x(), rect.bottom() + 29
        ink.text(at, name_x, 14, None, CENTRE, room=rect.width())
    else:
        end -= ink.text((rect.right(), rect.bottom() + 11), name_x, 14, None, RIGHT) + 20
    for value, text in across.items():
        x = rect.left() + (value - left) / pixel[0]
        lines["x", value] = QRectF(x - 0.5, rect.top(), 1, rect.height())
        if x + ink.width(text, _TYPE) / 2 < end:
            ink.text((x, rect.bottom() + 11), text, _TYPE, muted, CENTRE)
    size = ink.fitted([*up.values(), ""], _TYPE, _LEFT - 22)
    for value, text in up.items():
        if bottom <= value <= top:
            y = rect.top() + (top - value) / pixel[1]
            lines["y", value] = QRectF(rect.left(), y - 0.5, rect.width(), 1)
            ink.text((rect.left() - 5, y), text, size, muted, RIGHT)
    for at_zero, colour in ((False, ink.theme.grid), (True, faded(muted, 0.55))):
        ink.blocks([bar for (_, value), bar in lines.items() if (value == 0) == at_zero], colour)
    ink.painter.save()
    ink.painter.translate(rect.left() - _LEFT + 8, rect.center().y())
    ink.painter.rotate(-90 if len(name_y) > _SHORT else 0)
    ink.text((0 if len(name_y) > _SHORT else 4, 0), name_y, 14, None, CENTRE, room=rect.height())
    ink.painter.restore()


def _ticks(low: float, high: float, step: float, name: str) -> tuple[dict[float, str], str]:
    """Each tick's text, and the axis's name with any offset that the ticks leave out."""
    counts, offset = range(math.ceil(low / step), math.floor(high / step) + 1), 0
    if counts and abs(counts[0]) > 10_000:  # far from the origin, all ticks would read the same
        offset = round(counts[0], -2)
        name = f"{name} {'−' if offset > 0 else '+'} {abs(offset * step):,.14g}"
    return {count * step: _short((count - offset) * step) for count in counts}, name


def _short(value: float) -> str:
    if abs(value) >= 1e6 or 0 < abs(value) < 1e-3:
        mantissa, power = f"{value:.5e}".split("e")
        return signed(f"{float(mantissa):g}e{int(power)}")
    return signed(f"{value:g}")
