import numpy as np
import pytest

from perceptron_gui.files.lessons.lesson import View
from perceptron_gui.ui.figures.plot.layers.proof import HullCorners, Hulls
from perceptron_gui.ui.panels import docks
from perceptron_gui.ui.panels.docks import Docks
from perceptron_gui.wording.numbers import number, rounded

# Three of them need a kernel, pictures or a hidden layer.
PANELS = [name for name in docks.PANELS if name not in ("gram", "pixels", "hidden")]


def panel(ui, name):
    ui.do(name)
    return ui.panel(name)


def test_the_neuron_shows_the_visited_or_the_queried_point(new_window):
    ui = new_window("--example", "banknote")
    neuron = panel(ui, "neuron")
    ui.keys("End")
    assert "The tested point" in ui.words(neuron)
    assert f"z = {rounded(np.dot(ui.weights, [0, 2, -1, 1, 1]))}" in ui.words(neuron).splitlines()
    ui.keys("Home", "1", "Right")
    assert "z = 0" in ui.words(neuron).splitlines()
    assert f"=\u00a0{number(ui.points[0][0], 4)}\n" in ui.words(neuron)
    assert neuron.accessibleDescription().startswith("Point 1")


def test_updates_stand_against_the_bound_where_it_applies(new_window):
    ui = new_window("--example", "and")
    why = panel(ui, "convergence")
    ui.keys("End")
    assert "18 updates so far, of at most 51" in ui.words(why)
    ui.document.change_settings(schedule="decay")
    ui.settle()
    assert "doesn’t apply" in ui.words(why)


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
    ui.press("All settings")
    panel(ui, name)
    size = ui.window.minimumSizeHint()
    assert (size.width() <= 1024, size.height() <= 680) == (True, True)


def seen(ui):
    docks = ui.window.findChild(Docks).made
    return [name for name in PANELS if name in docks and docks[name].panel.isVisible()]


def test_the_window_fits_a_small_projector_with_every_panel(new_window):
    ui = new_window("--example", "banknote")
    for name in PANELS:
        ui.do(name)
        assert name in seen(ui)
    size = ui.window.minimumSizeHint()
    assert (size.width() <= 1024, size.height() <= 680) == (True, True)


def test_two_figures_are_seen_at_once_and_each_closes_by_its_button(new_window):
    ui = new_window("--example", "and")
    neuron, weights = panel(ui, "neuron"), panel(ui, "weights")
    for view in (neuron, weights):
        assert view.viewport().visibleRegion().boundingRect() == view.rect()
        assert view.height() > 250
    ui.press("Close Neuron")
    assert (seen(ui), ui.document.view.shown) == (["weights"], {"verdict", "weights"})
    ui.keys("F5")
    assert seen(ui) == []
    ui.keys("Esc")
    assert seen(ui) == ["weights"]


def test_panels_that_find_no_row_share_one_with_the_lessons_front_on_top(new_window):
    ui = new_window("--example", "and")
    shown = frozenset({"neuron", "table", "updates", "compare"})
    for front in ("updates", "table", "compare"):
        ui.show(ui.document.dataset, View(shown=shown, front=front))
        assert (seen(ui), ui.document.view.front) == (["neuron", front], front)
    ui.control("Open panels").setFocus()
    ui.keys("Up", "Up", "Down")
    assert (seen(ui), ui.document.view.front) == (["neuron", "updates"], "updates")
    ui.window.resize(1280, 1000)
    ui.settle()
    assert seen(ui) == ["neuron", "table", "updates"]


def test_a_slow_result_is_computed_once_it_is_shown(new_window):
    ui = new_window("--example", "and")
    hulls = HullCorners(ui.frame.problem)
    assert hulls not in ui.workspace.background.results
    ui.keys("H")
    assert len(ui.workspace.background.results.get(hulls)[-1]) == 3


def test_a_layer_that_does_not_apply_is_not_offered(new_window, monkeypatch):
    monkeypatch.setattr(Hulls, "applies", lambda _, scene: scene.problem.feature_count == 2)
    for example, offered in (("and", True), ("banknote", False)):
        assert new_window("--example", example).window.named_actions["hulls"].isVisible() == offered


def test_a_dock_scrolls_a_figure_that_does_not_fit(new_window):
    ui = new_window("--example", "moons")
    ui.window.resize(1024, 560)
    ui.keys("End")
    panel(ui, "convergence")
    neuron = panel(ui, "neuron")
    ui.settle()
    assert neuron.height() >= round(neuron.figure.least_height) > neuron.parent().height()


@pytest.mark.parametrize("name", PANELS)
def test_a_panel_that_is_open_alone_needs_no_scrolling(new_window, name):
    alone = panel(new_window("--example", "banknote"), name)
    assert alone.size() == alone.parent().size()


def test_no_title_is_clipped_with_every_panel_open(new_window):
    ui = new_window("--example", "banknote")
    for name in PANELS:
        ui.do(name)
    chooser = ui.control("Open panels")
    assert chooser.count() == len(PANELS) - 1
    assert chooser.visibleRegion().boundingRect().width() >= chooser.sizeHint().width()
    assert ui.canvas.width() >= 500
