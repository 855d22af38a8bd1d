import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from perceptron_gui.ui.figures.drawing.axes import PlotAxes
from perceptron_gui.ui.figures.drawing.lettering import wrapped_box
from perceptron_gui.ui.figures.drawing.painter import DASHED, Painter
from perceptron_gui.ui.figures.figure import Figure
from perceptron_gui.ui.theme import LIGHT
from tests.ui.figures.recorder import LI_HANG, Drawing, scene_of

BOX = QRectF(0, 0, 300, 300)


class Axes(Figure):
    name = "axes"

    def __init__(self, names, reach):
        self.names, self.extent = names, (-reach, reach, -reach, reach)

    def draw(self, painter, scene, rect):
        axes = PlotAxes.placed_by(painter)
        self.viewport = axes.show_range(self.extent, rect)
        axes.show_axes(self.names)


@pytest.mark.parametrize("name", ["the length of the sepal as measured in centimetres", "x" * 60])
def test_long_names_wrap_in_their_corners(name):
    along_x, along_y = Drawing(scene_of(LI_HANG), Axes((name, name), 5), BOX).all(
        "paragraph", text=name
    )
    for stroke in (along_x, along_y):
        assert BOX.contains(stroke.box)
        assert wrapped_box(name, 14, stroke.box.width()).height() <= stroke.box.height()
    assert along_y.box.bottom() < BOX.center().y() < along_x.box.top()


@pytest.mark.parametrize(("reach", "text"), [(3, "2"), (3e-90, "2e−90"), (3e90, "2e90")])
def test_each_number_stands_at_its_value(reach, text):
    drawing = Drawing(scene_of(LI_HANG), Axes(("x", "y"), reach), QRectF(0, 0, 600, 600))
    along_x, along_y = drawing.all("text", text=text)
    to_data = drawing.figure.viewport.to_data
    assert to_data(*along_x.at)[0] / reach == pytest.approx(2 / 3)
    assert to_data(*along_y.at)[1] / reach == pytest.approx(2 / 3)


def test_a_long_dashed_line_is_evenly_dashed(qapp):
    image = QImage(420, 10, QImage.Format.Format_RGB32)
    image.fill("white")
    with QPainter(image) as qt_painter:
        Painter(qt_painter, LIGHT).lines([[(x / 5, 5) for x in range(2101)]], "#000000", 2, DASHED)
    dark = [image.pixelColor(x, 5).red() < 128 for x in range(420)]
    assert dark == ([True] * 8 + [False] * 4) * 35
