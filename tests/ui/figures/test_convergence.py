import pytest
from PySide6.QtCore import QRectF

from perceptron_gui.ui.figures.convergence import Convergence
from perceptron_gui.wording.outcomes import cycle_note
from tests.support import data
from tests.ui.figures.recorder import END, XOR, Drawing, scene_of

AND = data((0, 0, -1), (0, 1, -1), (1, 0, -1), (1, 1, 1))


def test_the_bar_is_the_share_of_the_bound_that_is_used():
    drawing = Drawing(scene_of(AND, END), Convergence())
    whole, used = (stroke.rects[0] for stroke in drawing.all("blocks")[:2])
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


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"learner": "adaline"}, "steps down the loss ½ Σ (y − z)²"),
        ({"learner": "logistic"}, "the weights grow on"),
        ({"margin": 1}, "doesn’t apply with a margin"),
        ({"batch": 2}, "doesn’t apply to batches"),
        ({"fixed_bias": True}, "may never stop"),
        ({"kernel": "rbf"}, "whether or not a line can"),
        ({"kernel": "poly", "coef0": -1}, "no theorem"),
        ({"multiclass": "argmax"}, "own class the highest score"),
        ({"multiclass": "one-vs-rest"}, "each class from all the rest"),
    ],
)
def test_it_says_only_what_holds_for_the_settings(settings, said):
    drawing = Drawing(scene_of(AND, 2, settings={"epochs": 3, **settings}), Convergence())
    text = " ".join(drawing.words).replace("\u00a0", " ")
    assert (said in text, "Novikoff" in text, drawing.all("blocks")) == (True, False, [])
