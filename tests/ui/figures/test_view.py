"""The view: what it paints again, the charts under the pointer, and the main figure."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from perceptron_gui.files.lessons.lesson import View
from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.ui.figures.convergence import Convergence
from perceptron_gui.ui.figures.drawing.items import FigureItem
from perceptron_gui.ui.figures.history_chart import HistoryChart
from perceptron_gui.ui.figures.stage.stage import Stage
from tests.support import data
from tests.ui.driver import LEFT
from tests.ui.figures.recorder import LI_HANG, Drawing, scene_of


@pytest.fixture
def at_the_end(ui):
    ui.show(LI_HANG, View(unit="update", shown=frozenset({"neuron"})))
    ui.keys("End")
    ui.player.pause()
    ui.settle()
    return ui


@pytest.mark.parametrize("presenting", [False, True])
def test_the_motion_paints_only_what_moves(at_the_end, monkeypatch, presenting):
    ui, painted, paint = at_the_end, set(), FigureItem.paint_item

    def record(figure, painter, clip, draw):
        parts = figure.parts.items()
        painted.update(name for name, item in parts if item.rect().contains(clip.center()))
        paint(figure, painter, clip, draw)

    monkeypatch.setattr(FigureItem, "paint_item", record)
    ui.workspace.present(presenting)
    ui.settle()
    ui.canvas.repaint()
    ui.settle()
    ui.player.show_motion(0.6, ui.player.run.frame(1))
    ui.settle()
    painted.clear()
    ui.player.show_motion(0.7, ui.player.moved_from)
    ui.settle()
    assert painted == {"plot", "arithmetic"} | ({"count"} if presenting else set())


def test_an_error_in_painting_is_raised_and_is_no_crash(ui, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(type(ui.canvas.plot), "draw", lambda *_, **__: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            ui.canvas.repaint()


def test_a_chart_shows_the_value_under_the_pointer_and_zooms(at_the_end):
    ui = at_the_end
    view = ui.control(HistoryChart.title)

    def chart():
        view.repaint()
        return view.figure.charts[0]

    whole, end = chart().viewport.extent, ui.frame.position
    spot = QPoint(*np.rint(chart().to_pixels(4, 2)).astype(int).tolist())
    QTest.mouseMove(view, spot + QPoint(1, 1))
    QTest.mouseMove(view, spot)
    assert "(4, 2)" in ui.words(on=view)
    nothing = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase
    at = QPointF(spot)
    QApplication.sendEvent(view, QWheelEvent(at, at, QPoint(), QPoint(0, 480), *nothing, False))
    left, right, _, _ = chart().viewport.extent
    assert right - left == pytest.approx(0.85**4 * (whole[1] - whole[0]))
    assert chart().to_pixels(4, 2) == pytest.approx(spot.toTuple(), abs=2)
    QTest.mousePress(view, Qt.MouseButton.RightButton, pos=spot)
    QTest.mouseMove(view, spot + QPoint(20, 0))
    QTest.mouseRelease(view, Qt.MouseButton.RightButton, pos=spot + QPoint(20, 0))
    assert chart().to_pixels(4, 2) == pytest.approx((spot.x() + 20, spot.y()), abs=2)
    QTest.mouseClick(view, LEFT, pos=spot)
    ui.settle()
    QTest.mouseDClick(view, LEFT, pos=spot)
    ui.settle()
    assert (chart().viewport.extent, ui.frame.position) == (whole, end)


def test_opened_data_fills_the_plot_and_points_placed_by_hand_keep_one_scale():
    points, labels = np.array([[1.0, 35], [20, 95]]), np.array([-1, 1])
    for names in (("hours", "score"), ()):
        viewport = Drawing(scene_of(Dataset(points, labels, names))).figure.flat.viewport
        assert viewport.extent == pytest.approx((-0.9, 21.9, 29, 101))
    along_x, along_y = Drawing(scene_of(data((0, -4, -1), (1, 4, 1)))).figure.flat.viewport.pixel
    assert along_x == pytest.approx(along_y)


def test_neither_a_step_nor_a_notice_moves_the_points(new_window, tmp_path):
    (tmp_path / "a.csv").write_text("a,b,class\n3.14159,3,1\n4,3.271828,1\n1,1,-1\n")
    ui = new_window(tmp_path / "a.csv")
    ui.keys("2")
    place = ui.canvas.mapTo(ui.window, ui.at(1, 1))
    ui.press("OK")
    for key in ("Right", "Right", "End"):
        ui.keys(key)
        assert ui.canvas.mapTo(ui.window, ui.at(1, 1)) == place


@pytest.mark.parametrize("kind", [Stage])
@pytest.mark.parametrize("standalone", [False, True])
def test_the_main_figure_has_most_of_the_stage(qapp, kind, standalone):
    def staged(**view):
        scene = replace(scene_of(LI_HANG, 3, chart=False, **view), standalone=standalone)
        return Drawing(scene, kind()).figure

    stage = staged(focus="convergence")
    ((figure, place),) = stage.places.items()
    assert figure.name == "convergence"
    assert place.height() > stage.plot.flat.rect.height()
    assert not place.intersects(stage.plot.flat.rect)
    assert staged(focus="convergence", small_plot=False).plot.flat is None
    for name in ("plot", "unknown", "pixels"):  # the last doesn't apply
        stage = staged(focus=name, small_plot=False)
        assert (stage.places, stage.plot.flat.rect) == ({}, staged().plot.flat.rect)


def test_the_picker_chooses_the_main_figure_and_a_lesson_keeps_it(at_the_end, tmp_path, export):
    ui = at_the_end
    ui.do("figures")
    ui.choose("Main figure", Convergence.name)
    QApplication.activePopupWidget().close()
    assert Convergence.title in ui.words()
    ui.will_save_to(tmp_path / "a.json")
    ui.do("save")
    assert Convergence.title in export("a.svg", tmp_path / "a.json").read_text(encoding="utf-8")
