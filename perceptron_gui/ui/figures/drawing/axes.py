"""The grid, its numbers and the axes' names."""

import math

from PySide6.QtCore import QRectF

from perceptron_gui.ui.figures.drawing.ink import CENTRE, RIGHT, Ink
from perceptron_gui.ui.figures.drawing.lettering import wrapped_box
from perceptron_gui.ui.figures.drawing.viewport import Viewport
from perceptron_gui.ui.theme import faded
from perceptron_gui.wording.numbers import signed

_TYPE, _NAME_TYPE = 12, 14
_NUMBERS_WIDTH, _NUMBERS_HEIGHT = 54, 21
_SHORT = 3  # letters


def inside_axes(box: QRectF, across: str, up: str) -> QRectF:
    """The room for the plot, beside axes of these names. A short `across` needs no line."""
    beside = below = 0.0
    for _ in range(3):  # each name's wrapping takes room from the other
        below = _NUMBERS_HEIGHT + 1.0
        if len(across) > _SHORT:
            below += _name_height(across, box.width() - math.ceil(beside)) + 1
        beside = _NUMBERS_WIDTH + _name_height(up, box.height() - math.ceil(below))
    rect = box.adjusted(math.ceil(beside), 0, 0, -math.ceil(below))
    return QRectF(rect.left(), rect.top(), max(rect.width(), 20), max(rect.height(), 20))


def draw_axes(
    ink: Ink, viewport: Viewport, names: tuple[str, str], least_across: float = -math.inf
) -> None:
    """An axis with no name is left out, and so are ticks left of `least_across`."""
    lines = _draw_across(ink, viewport, names[0], least_across) + _draw_up(ink, viewport, names[1])
    ink.blocks([line for value, line in lines if value], ink.theme.grid)
    ink.blocks([line for value, line in lines if not value], faded(ink.theme.muted, 0.55))


def _draw_across(
    ink: Ink, viewport: Viewport, name: str, least: float
) -> list[tuple[float, QRectF]]:
    """The numbers and the name. Returns each value with its line of the grid."""
    rect, (left, right, _, _) = viewport.rect, viewport.extent
    ticks, full_name = axis_ticks(max(left, least), right, viewport.grid[0], name)
    free, end, y = -math.inf, rect.right() + 10, rect.bottom() + 11
    if len(name) > _SHORT:
        box = QRectF(rect.left(), rect.bottom() + _NUMBERS_HEIGHT, rect.width(), 0)
        ink.paragraph(box, full_name, _NAME_TYPE, None, CENTRE)
    else:
        end -= ink.text((rect.right(), y), full_name, _NAME_TYPE, None, RIGHT) + 20
    lines = []
    for value, text in ticks.items():
        x, half = rect.left() + (value - left) / viewport.pixel[0], ink.width(text, _TYPE) / 2
        lines.append((value, QRectF(x - 0.5, rect.top(), 1, rect.height())))
        if free < x - half and x + half < end:
            ink.text((x, y), text, _TYPE, ink.theme.muted, CENTRE)
            free = x + half + 4
    return lines


def _draw_up(ink: Ink, viewport: Viewport, name: str) -> list[tuple[float, QRectF]]:
    rect, (_, _, bottom, top), step = viewport.rect, viewport.extent, viewport.grid[1]
    ticks, full_name = axis_ticks(bottom, top, step, name) if name else ({0.0: ""}, "")
    if any(ink.width(text, _TYPE) > _NUMBERS_WIDTH - 5 for text in ticks.values()):
        unit = 10.0 ** math.floor(math.log10(step))
        ticks, full_name = axis_ticks(bottom, top, step, name, unit)
    lines = []
    for value, text in ticks.items():
        if bottom <= value <= top:
            y = rect.top() + (top - value) / viewport.pixel[1]
            lines.append((value, QRectF(rect.left(), y - 0.5, rect.width(), 1)))
            ink.text((rect.left() - 5, y), text, _TYPE, ink.theme.muted, RIGHT)
    edge = rect.left() - _NUMBERS_WIDTH
    if len(full_name) <= _SHORT:
        ink.text((edge - 16, rect.center().y()), full_name, _NAME_TYPE)
        return lines
    ink.painter.save()
    ink.painter.translate(edge - _name_height(full_name, rect.height()), rect.bottom())
    ink.painter.rotate(-90)
    ink.paragraph(QRectF(0, 0, rect.height(), 0), full_name, _NAME_TYPE, None, CENTRE)
    ink.painter.restore()
    return lines


def _name_height(name: str, room: float) -> float:
    return wrapped_box(name or " ", _NAME_TYPE, max(room, 60)).height()


def axis_ticks(
    low: float, high: float, step: float, name: str, unit: float = 1
) -> tuple[dict[float, str], str]:
    """Each tick's text, and the axis's name with any offset or unit that the ticks leave out."""
    counts, offset = range(math.ceil(low / step), math.floor(high / step) + 1), 0
    if counts and abs(counts[0]) > 10_000:  # far from the origin, all ticks would read the same
        offset = round(counts[0], -2)
        name = f"{name} {'−' if offset > 0 else '+'} {abs(offset * step):,.14g}"
    if unit != 1:
        name = f"{name} (×{short(unit)})"
    return {count * step: short((count - offset) * step / unit) for count in counts}, name


def short(value: float) -> str:
    if abs(value) >= 1e6 or 0 < abs(value) < 1e-3:
        mantissa, power = f"{value:.5e}".split("e")
        return signed(f"{float(mantissa):g}e{int(power)}")
    return signed(f"{value:g}")
