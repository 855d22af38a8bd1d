import pytest
from PySide6.QtCore import QRectF

from perceptron_gui.ui.figures.convergence import Convergence
from perceptron_gui.wording.outcomes import cycle_note
from tests.support import data
from tests.ui.figures.recorder import END, XOR, Drawing, scene_of

AND = data((0, 0, -1), (0, 1, -1), (1, 0, -1), (1, 1, 1))


def test_the_bar_is_the_share_of_the_bound_that_is_used():
    drawing = Drawing(scene_of(AND, END), Convergence())
    whole, used = (stroke.rects[0] for stroke in drawing.all("blocks"))
    assert used.width() / whole.width() == pytest.approx(18 / 51)
    assert drawing.words[0].startswith("18 updates so far, of at most 51.")


def test_with_no_bound_there_is_no_bar_and_the_cycle_is_named():
    scene = scene_of(XOR, END)
    drawing = Drawing(scene, Convergence())
    status, cycle, theorem = drawing.words
    assert drawing.all("blocks") == []
    assert "and no bound" in status
    assert cycle == cycle_note(scene.run.cycle(), scene.frame)
    assert "Novikoff" in theorem


def test_narrow_text_wraps_and_pushes_the_rest_down():
    def bar_top(width):
        drawing = Drawing(scene_of(AND, END), Convergence(), QRectF(0, 0, width, 600))
        return drawing.all("blocks")[0].rects[0].top()

    assert bar_top(150) > bar_top(600)
