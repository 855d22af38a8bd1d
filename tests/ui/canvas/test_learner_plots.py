"""The learners' pictures in the real window: playing, tuning and editing in mid-run."""

import numpy as np
import pytest

from perceptron_gui.files.lessons.lesson import View
from perceptron_gui.ui.figures.plot.layers.points import Visited
from tests.support import data
from tests.ui.figures.recorder import LI_HANG, XOR, Drawing


def test_the_boundary_follows_gamma_without_a_blank_frame(new_window):
    ui = new_window("--example", "moons")
    ui.player.to_end()
    ui.settle()
    before, positions = ui.frame.reported.alphas, []
    ui.player.moved.connect(lambda: positions.append(ui.frame.position))
    for gamma in (0.2, 0.05):
        ui.type("γ", str(gamma))
        assert (ui.frame.problem.settings.gamma, ui.frame.stopped) == (gamma, "converged")
    assert min(positions) > 0
    assert ui.frame.reported.alphas.tolist() != before.tolist()


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_each_row_keeps_its_alpha_through_a_drag_a_spray_and_undo(ui, kernel):
    ui.show(XOR, View(extent=(-1, 3, -1, 3), unit="update"), kernel=kernel, epochs=9)
    ui.player.seek("update", 3)
    ui.settle()
    alphas = ui.frame.working.alphas.tolist()
    assert sum(alphas) == 3
    ui.drag((0, 1), (0.3, 1.5), (0.5, 2))
    assert (ui.points[1], ui.frame.working.alphas.tolist()) == ([0.5, 2, 1], alphas)
    ui.workspace.choose_tool("spray")
    ui.drag((2, 2), (2.2, 2))
    sprayed = ui.frame.working.alphas
    assert (sprayed[:4].tolist(), len(sprayed) > 4, sprayed[4:].any()) == (alphas, True, False)
    ui.keys("Ctrl+Z", "Ctrl+Z")
    assert (ui.points[1], ui.frame.updates) == ([0, 1, 1], 3)
    assert ui.frame.working.alphas.tolist() == alphas


def test_one_feature_rises_when_lifted_and_a_click_places_a_point_by_its_x(ui):
    ui.show(data((-2, -1), (0, 1), (2, -1)))
    ui.player.animated = True
    ui.document.change_settings(lift="quadratic")
    assert ui.canvas.current_scene().rise < 1
    ui.wait(lambda: ui.canvas.current_scene().rise == 1)
    ui.click(1, 3)
    assert ui.points[-1] == [1, 1]
    assert ui.canvas.projection().plane.y.tolist() == [4, 0, 4, 1]


@pytest.mark.parametrize("order", ["first-mistake", "random-mistake"])
def test_slow_play_of_a_search_makes_one_update_a_tick_and_marks_its_point(ui, order):
    ui.show(LI_HANG, View(speed=0.5), order=order)
    for updates in (1, 2, 3):
        ui.player.toggle()
        ui.player.pause()
        ui.settle()
        assert (ui.frame.updates, ui.frame.epoch) == (updates, updates)
        drawing = Drawing(ui.canvas.current_scene())
        spotlight = drawing.all("circle", Visited, stroke=None)
        assert np.array_equal(drawing.places(spotlight), LI_HANG.points[[ui.frame.visit.row]])
