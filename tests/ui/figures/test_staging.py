"""Figures in the presentation, in the docks of a small window, and alone in exports."""

from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QScrollArea

from perceptron_gui.cli import main
from perceptron_gui.files.lessons.lesson_file import read_lesson
from perceptron_gui.ui.export.formats import format_for
from perceptron_gui.ui.figures.history_chart import HistoryChart
from perceptron_gui.ui.figures.neuron import Neuron
from perceptron_gui.ui.panels.docks import Docks


def svg_texts(path):
    return [node.text for node in ElementTree.parse(path).iterfind(".//{*}text")]


def export(path, *options):
    return main(["export", "--example", "li-hang", "-o", str(path), *options])


def on_stage(ui):
    ui.canvas.repaint()
    return {figure.name: place for figure, place in ui.canvas.stage.places.items()}


def test_in_a_presentation_keys_switch_figures_the_chart_seeks_and_the_plot_draws(new_window):
    ui = new_window("--example", "li-hang")
    ui.keys("F5", "End", "5")
    assert set(on_stage(ui)) == {"neuron"}
    ui.keys("5")
    end, middle = ui.frame.position, on_stage(ui)["chart"].center() * ui.canvas.zoom
    QTest.mouseClick(ui.canvas, Qt.MouseButton.LeftButton, pos=middle.toPoint())
    ui.settle()
    assert (0 < ui.frame.position < end, len(ui.points)) == (True, 3)
    ui.click(2, 2)
    assert ui.points[-1][:2] == pytest.approx([2, 2], abs=0.05)
    ui.keys("4")
    assert not on_stage(ui)


def test_a_hidden_chart_leaves_the_window_and_is_saved(new_window, tmp_path):
    ui = new_window("--example", "li-hang")
    chart = ui.control(HistoryChart.title)
    ui.keys("4")
    ui.will_save_to(tmp_path / "a.json")
    ui.do("save-as")
    assert (chart.isVisible(), read_lesson(tmp_path / "a.json").view.chart) == (False, False)


@pytest.mark.parametrize("panels", [("neuron", "weights"), ("table", "convergence")])
def test_two_panels_leave_a_small_window_its_plot(new_window, panels):
    ui = new_window("--example", "clouds")
    ui.window.resize(1024, 740)
    for name in panels:
        ui.do(name)
    docks = ui.window.findChild(Docks).made.values()
    assert ui.window.width() == 1024
    assert ui.canvas.width() > 1.25 * max(dock.width() for dock in docks)
    assert not any(dock.findChild(QScrollArea).horizontalScrollBar().maximum() for dock in docks)


@pytest.mark.parametrize("name", ["plot", "chart", "neuron", "weights", "convergence"])
def test_each_figure_is_exported_alone_in_large_type(qapp, tmp_path, name):
    assert export(tmp_path / "a.svg", "--figure", name) == 0
    texts = svg_texts(tmp_path / "a.svg")
    assert texts
    assert not any(text.startswith("Misclassified") and ", by " not in text for text in texts)
    groups = ElementTree.parse(tmp_path / "a.svg").iterfind(".//{*}g[{*}text]")
    zooms = [float(group.get("transform")[7:].split(",")[0]) for group in groups]
    assert max(zooms) > 1.8


def test_a_film_of_one_figure(qapp, tmp_path):
    assert export(tmp_path / "a.gif", "--figure", "neuron", "--size", "300x200") == 0
    assert Image.open(tmp_path / "a.gif").n_frames == 9


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("a.png", ["--figure", "nerve"], "no figure called nerve. Choose from: plot, chart"),
        ("a.gif", ["--figure", "neuron"], "neuron doesn’t apply"),
        ("a.png", ["--figure", "chart", "--bare"], "go with the plot"),
        ("a.csv", ["--numbered"], "pictures and films only"),
    ],
)
def test_a_figure_that_cannot_be_drawn(qapp, tmp_path, capsys, monkeypatch, name, options, cause):
    monkeypatch.setattr(Neuron, "applies", lambda *_: False)
    assert export(tmp_path / name, *options) == 2
    assert (cause in capsys.readouterr().err, list(tmp_path.iterdir())) == (True, [])


def test_the_dialog_previews_and_writes_what_the_command_does(new_window, tmp_path):
    ui = new_window("--example", "li-hang")
    ui.keys("End", "Ctrl+E")
    preview = ui.control("Preview")
    whole = preview.pixmap().toImage()
    ui.choose("What to export", format_for(Path("a.json")))
    assert preview.pixmap().isNull()
    ui.choose("What to export", format_for(Path("a.svg")))
    ui.control("Bare").click()
    ui.control("Numbered").click()
    ui.settle()
    bare = preview.pixmap().toImage()
    assert (whole.width() * 9, bare.height()) == (whole.height() * 16, 320)
    ui.will_save_to(tmp_path / "a.svg")
    ui.dialog.accept()
    ui.settle()
    assert export(tmp_path / "b.svg", "--bare", "--numbered") == 0
    assert (tmp_path / "a.svg").read_text("utf-8") == (tmp_path / "b.svg").read_text("utf-8")
    assert not ui.workspace.scene().shows("numbers")
