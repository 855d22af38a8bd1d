import pytest
from PySide6.QtCore import QRectF

from perceptron_gui.ui.figures.drawing.axes import draw_axes, inside_axes
from perceptron_gui.ui.figures.drawing.lettering import wrapped_box
from perceptron_gui.ui.figures.drawing.viewport import Viewport
from perceptron_gui.ui.figures.figure import Figure
from tests.ui.figures.recorder import LI_HANG, Drawing, scene_of

BOX = QRectF(0, 0, 300, 300)


class Axes(Figure):
    def __init__(self, names, reach):
        self.names, self.extent = names, (-reach, reach, -reach, reach)

    def draw(self, ink, scene, rect):
        self.viewport = Viewport.showing(self.extent, inside_axes(rect, *self.names))
        draw_axes(ink, self.viewport, self.names)


@pytest.mark.parametrize("name", ["the length of the sepal as measured in centimetres", "x" * 60])
def test_a_long_name_wraps_inside_the_box(name):
    drawing = Drawing(scene_of(LI_HANG), Axes((name, name), 5), BOX)
    across, up = drawing.all("paragraph", text=name, size=14)
    taken = wrapped_box(name, 14, across.box.width())
    assert taken.width() <= across.box.width() + 1
    assert across.box.top() + taken.height() <= BOX.bottom()
    assert (
        wrapped_box(name, 14, up.box.width()).height() <= drawing.figure.viewport.rect.left() - 54
    )


def test_numbers_too_wide_for_their_room_move_their_unit_to_the_name():
    drawing = Drawing(scene_of(LI_HANG), Axes(("x", "y"), 3e-100), BOX)
    (two,) = drawing.all("text", text="2", size=12)
    assert "y (×1e−100)" in drawing.words
    assert drawing.figure.viewport.to_data(*two.at)[1] / 1e-100 == pytest.approx(2)
