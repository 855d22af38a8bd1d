import numpy as np
import pytest
from PySide6.QtCore import QRectF

from perceptron_gui.ui.figures.ink import DASHED
from perceptron_gui.ui.figures.weights import WeightSpace
from perceptron_gui.ui.theme import LIGHT, faded
from tests.support import data
from tests.ui.figures.recorder import END, LI_HANG, XOR, Drawing, scene_of

AND = data((0, 0, -1), (0, 1, -1), (1, 0, -1), (1, 1, 1))


def weight_space(scene):
    """The drawing, and a function that reads pixels as weights off the numbers on its axes."""
    drawing = Drawing(scene, WeightSpace(), QRectF(0, 0, 800, 800))
    (x0, y0), (x2, _) = (drawing.all("text", text=text) for text in ("0", "2"))
    origin, unit = np.array([x0.at[0], y0.at[1]]), (x2.at[0] - x0.at[0]) / 2
    return drawing, lambda pixels: ((pixels - origin) / (unit, -unit)).round(6).tolist()


def test_the_green_region_is_what_gets_every_point_right():
    drawing, read = weight_space(scene_of(AND, END))
    (region,) = drawing.all("fill", colour=faded(LIGHT.good, 0.3))
    assert sorted(read(region.outlines[0])) == [[0, 4], [4, 0], [4, 4]]  # at bias −4
    assert "Green weights get every point right, at the current bias." in drawing.words


def test_the_path_passes_each_update_and_the_arrow_is_the_last():
    drawing, read = weight_space(scene_of(LI_HANG, 3))
    (path,), (arrow,) = drawing.all("lines", colour=LIGHT.muted), drawing.all("arrow")
    assert read(path.lines[0])[:4] == [[0, 0], [3, 3], [2, 2], [1, 1]]
    assert read([arrow.start, arrow.end]) == [[2, 2], [1, 1]]


def test_the_visited_point_is_right_on_the_arrows_side_of_its_line():
    drawing, read = weight_space(scene_of(LI_HANG, 3, unit="update"))  # (1, 1) is −1, and b = −1
    (line,), (arrow,) = drawing.all("lines", style=DASHED), drawing.all("arrow", width=2)
    assert np.sum(read(line.lines[0]), axis=1) == pytest.approx([1, 1])
    assert sum(read(arrow.end)) < 1


def test_xor_has_no_green_weights():
    assert "No green weights in view." in Drawing(scene_of(XOR, 3), WeightSpace()).words
