from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from perceptron_gui.learning.training.run import Run
from perceptron_gui.ui.figures.chart import HistoryChart
from perceptron_gui.ui.figures.charts import thinned
from perceptron_gui.ui.figures.figure import Seek
from perceptron_gui.ui.theme import LIGHT
from tests.ui.figures.recorder import LI_HANG, XOR, Drawing, scene_of


def charted(scene):
    return Drawing(scene, HistoryChart(), QRectF(0, 0, 320, 240))


def curves(drawing):
    """By colour, each curve's epochs and values."""
    viewport = drawing.figure.chart.viewport
    return {
        s.item.opts["pen"].color().name(): np.round(viewport.to_data(*s.item.getData()), 6).tolist()
        for s in drawing.all("item")
    }


def test_the_curves_are_the_counts_of_each_epoch():
    assert curves(charted(scene_of(LI_HANG))) == {
        LIGHT.text: [[0, 1, 2, 3, 4, 5, 6], [3, 1, 1, 2, 1, 0, 0]],
        LIGHT.accent: [[1, 2, 3, 4, 5, 6], [2, 1, 1, 2, 1, 0]],
    }


def test_no_pen_is_cosmetic():
    assert [s.item.opts["pen"].isCosmetic() for s in charted(scene_of(LI_HANG)).all("item")] == [
        False,
        False,
    ]


def test_the_dot_and_the_numbers_stand_at_their_values():
    drawing = charted(scene_of(LI_HANG, 4))
    to_data = drawing.figure.chart.viewport.to_data
    (dot,), (across, up) = drawing.all("circle"), drawing.all("text", text="2")
    assert to_data(*dot.at) == pytest.approx((3, 2))
    assert (to_data(*across.at)[0], to_data(*up.at)[1]) == pytest.approx((2, 2))


def test_a_hidden_verdict_hides_the_rest_of_the_run():
    drawing = charted(scene_of(LI_HANG, 4))
    ((veil,),) = (stroke.rects for stroke in drawing.all("blocks", colour=QColor(LIGHT.paper)))
    area = drawing.figure.chart.viewport.rect
    assert (veil.left(), veil.right()) == pytest.approx(
        (drawing.all("circle")[0].at[0], area.right())
    )
    assert not charted(scene_of(LI_HANG, 4, "verdict")).all("blocks", colour=QColor(LIGHT.paper))


def test_a_click_asks_for_the_nearest_epoch():
    figure = charted(scene_of(LI_HANG)).figure
    assert figure.click(figure.chart.viewport.to_pixels(3.8, 1)) == Seek(12)
    assert figure.click((-500, 0)) == Seek(0)


def test_the_chart_follows_a_run_that_is_still_growing():
    scene, figure = scene_of(XOR, settings={"epochs": 2000}), HistoryChart()
    run = Run(scene.problem)
    while not run.stopped:
        run.extend()
        epochs, _ = curves(Drawing(replace(scene, run=run), figure))[LIGHT.text]
        assert epochs[-1] >= 0.97 * run.epochs
    assert epochs[-1] == 2000


def test_thinning_keeps_every_peak_and_dip():
    values = np.full(100_000, 5)
    values[[777, 54_321]] = 9, 0
    x, y = thinned(values, 1)
    assert (len(x) < 400, x[0], x[-1], y.min(), y.max()) == (True, 1, 100_000, 0, 9)
