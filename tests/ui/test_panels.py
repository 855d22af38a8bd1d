import numpy as np
import pytest
from PySide6.QtCore import QRectF

from perceptron_gui.learning.experiments import sweep_margin
from perceptron_gui.ui.figures.viewport import Viewport
from perceptron_gui.ui.panels.weights import constraints, region
from perceptron_gui.ui.shell.shelf import PANELS, Shelf


def panel(ui, name):
    ui.do(name)
    return ui.window.findChild(Shelf).currentWidget()


def test_the_neuron_shows_the_visited_or_the_queried_point(new_window):
    ui = new_window("--example", "banknote")
    neuron = panel(ui, "neuron")
    ui.keys("End")
    assert neuron.inputs == [0, 2, -1, 1]
    assert neuron.score == pytest.approx(np.dot(ui.weights, [0, 2, -1, 1, 1]))
    ui.keys("Home", "1", "Right")
    assert (neuron.inputs, neuron.score) == (ui.points[0][:4], 0)


def test_the_region_of_weight_space_is_what_gets_every_point_right(new_window):
    ui = new_window("--example", "and")
    ui.keys("End")
    viewport = Viewport.showing((-10, 10, -10, 10), QRectF(0, 0, 200, 200))
    corners = sorted(
        viewport.to_data(*corner) for corner in region(constraints(ui.frame), viewport)
    )
    assert np.ravel(corners) == pytest.approx([0, 4, 4, 0, 4, 4])  # at bias −4
    assert ui.player.run.path_to(ui.frame, 100).trained[[0, -1]].tolist() == [[0, 0, 0], [3, 2, -4]]


def test_updates_stand_against_the_bound_where_it_applies(new_window):
    ui = new_window("--example", "and")
    why = panel(ui, "convergence")
    ui.keys("End")
    assert "18 updates so far, of at most 51" in why.status.text()
    ui.document.configure(init="random")
    ui.settle()
    assert "doesn’t apply" in why.status.text()


def test_compare_fills_every_cell(new_window):
    ui = new_window("--example", "iris", "--test-share", 0.2)
    cells = {name: [c.text() for c in pair] for name, pair in panel(ui, "compare").cells.items()}
    assert cells.pop("majority") == ["50.0%", "50.0%"]
    assert cells["classic"] == cells["logistic-regression"] == ["100.0%", "100.0%"]
    assert all(text.endswith("%") for pair in cells.values() for text in pair)


def test_the_generator_follows_its_sliders_and_undo_brings_the_points_back(new_window):
    ui = new_window("--example", "and")
    panel(ui, "generator")
    ui.control("Count").setFocus()
    ui.keys("Up")
    assert len(ui.points) == 100
    ui.choose("Shape", "rings")
    assert "Not" in ui.side.verdict.text()
    ui.keys("Ctrl+Z")
    assert (len(ui.points), ui.document.lesson.title) == (4, "AND")


def test_shuffles_end_on_different_lines_that_all_separate(new_window):
    ui = new_window("--example", "clouds")
    experiment = panel(ui, "experiment")
    ui.press("Shuffle and repeat")
    weights, dataset = ui.space.shuffles.weights, ui.document.dataset
    assert (dataset.labels * (weights[:, :2] @ dataset.points.T + weights[:, 2:]) > 0).all()
    assert len(np.unique(weights, axis=0)) > 50
    assert "100 of 100 converged" in experiment.shuffle_text.text()
    ui.press("Sweep the margin")
    assert "under its bound" in experiment.sweep_text.text()


def test_narrow_margins_take_more_updates_and_stay_under_the_bound():
    sweep = sweep_margin()
    assert (sweep.updates <= sweep.bounds).all()
    assert sweep.updates[:8].mean() > 10 * sweep.updates[-8:].mean()


def test_the_table_of_updates_lists_them_and_seeks(new_window):
    ui = new_window("--example", "li-hang")
    updates = panel(ui, "updates")
    assert [updates.model.index(4, column).data() for column in range(4)] == [
        "3",
        "3",
        "(0, 0)",
        "−2",
    ]
    updates.grid.setFocus()
    ui.keys("Down", "Down")
    assert (ui.frame.updates, ui.weights) == (2, [2, 2, 0])


@pytest.mark.parametrize("name", PANELS)
def test_the_window_fits_a_small_projector_with_any_panel(new_window, name):
    ui = new_window("--example", "banknote")
    ui.keys("2", "Right", "L")
    ui.press("More settings")
    panel(ui, name)
    size = ui.window.minimumSizeHint()
    assert (size.width() <= 1024, size.height() <= 680) == (True, True)
