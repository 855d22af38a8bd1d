import json
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtTest import QTest

from perceptron_gui.cli import main
from perceptron_gui.files.lessons.lesson import View
from perceptron_gui.files.lessons.lesson_file import FORMAT
from perceptron_gui.learning.experiments import Shuffles, first_shuffles, shuffle_runs, sweep_margin
from perceptron_gui.learning.generators import generate
from perceptron_gui.learning.separability import decide
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.ui.figures import experiments
from perceptron_gui.ui.figures.experiments import (
    EXPERIMENTS,
    CoverShares,
    MarginSweep,
    ShuffledRuns,
    SweptMargins,
    shuffles_of,
)
from perceptron_gui.ui.state import background
from perceptron_gui.ui.theme import LIGHT
from tests.support import data, trained
from tests.ui.driver import LEFT
from tests.ui.figures.recorder import LI_HANG, XOR, Drawing, scene_of


def shown_words(ui):
    (view,) = (view for view in ui.panel("experiment").views.values() if view.isVisible())
    ui.settle()
    return ui.words(view)


def test_shuffles_run_on_opening_and_end_on_different_lines_that_all_separate(new_window):
    ui = new_window("--example", "clouds")
    ui.do("experiment")
    assert "100 of 100 converged" in shown_words(ui)
    weights, dataset = shuffles_of(ui.workspace.scene()).weights, ui.document.dataset
    assert (dataset.labels * (weights[:, :2] @ dataset.points.T + weights[:, 2:]) > 0).all()
    assert len(np.unique(weights, axis=0)) > 50
    assert "other orders’ lines" in ui.words()
    ui.do("experiment")
    assert "other orders’ lines" not in ui.words()


def test_one_experiment_shows_at_a_time_and_an_edit_keeps_one_on_its_own_points(new_window):
    ui = new_window("--example", "and")
    ui.do("experiment")
    ui.choose("Experiment", "sweep")
    assert "under its bound" in shown_words(ui)
    assert "other orders’ lines" not in ui.words()
    sweep = ui.workspace.background.results.get(SweptMargins(ui.frame.problem))
    ui.click(0.5, 0.5)
    assert "under its bound" in shown_words(ui)
    assert ui.workspace.background.results.get(SweptMargins(ui.frame.problem)) is sweep


def test_experiments_come_back_with_their_lesson_and_go_with_their_run(new_window, tmp_path):
    ui = new_window("--example", "li-hang", "--lift", "product")
    ui.do("experiment")
    ui.choose("Number of shuffles", 20)
    ui.press("Shuffle and repeat")
    ui.choose("Experiment", "sweep")
    ui.will_save_to(tmp_path / "a.json")
    ui.keys("Ctrl+S")
    again = new_window(tmp_path / "a.json")
    assert "under its bound" in shown_words(again)
    again.choose("Experiment", "shuffles")
    assert "20 of 20 converged" in shown_words(again)
    kept, saved = ui.document.lesson.shuffles, again.document.lesson.shuffles
    assert np.array_equal(kept.weights, saved.weights)
    again.click(2, 2)
    assert again.document.lesson.shuffles is None
    assert new_window(tmp_path / "a.json", "--lift", "none").document.lesson.shuffles is None


def test_a_version_1_lesson_shows_the_sweep_that_it_holds(new_window, tmp_path):
    lesson = {
        "format": FORMAT,
        "version": 1,
        "features": ["x", "y"],
        "rows": [[1, 1, 1]],
        "view": {"shown": ["experiment"]},
        "sweep": {"margins": [1e-5, 1e-4], "updates": [5, 3], "bounds": [9, 4]},
    }
    (tmp_path / "old.json").write_text(json.dumps(lesson))
    assert "1e−5" in shown_words(new_window(tmp_path / "old.json")).split()


def test_the_cover_experiment_draws_its_measurements_beside_the_formula():
    drawing = Drawing(scene_of(XOR), CoverShares())
    across, up = ({text.text: text.at for text in drawing.all("text", align=a)} for a in (0.5, 1))
    dots = drawing.all("circle", radius=4, fill=LIGHT.muted)
    assert len(dots) == 12
    x, y = dots[5].at  # six points for three weights
    assert x == pytest.approx(across["2"][0])
    assert up["0.6"][1] < y < up["0.4"][1]
    assert len(drawing.all("curve")) == 2


@pytest.mark.parametrize("name", [*EXPERIMENTS, "labellings"])
def test_export_draws_a_result_that_no_window_has_computed(qapp, tmp_path, name):
    path = tmp_path / "a.svg"
    assert main(["export", "--example", "and", "--figure", name, "-o", str(path)]) == 0
    drawn = path.read_text(encoding="utf-8")
    assert "14 of 16" in drawn if name == "labellings" else drawn.count("<text") > 3
    assert "…" not in drawn


def test_long_runs_are_shuffled_less_often_until_more_are_asked_for():
    problem = Problem(generate("rings", count=1000, gap=0, noise=0, seed=0), Settings(epochs=500))
    updates = first_shuffles(problem).updates
    assert 1 <= len(updates) < 10
    assert updates.tolist() == shuffle_runs(problem, len(updates)).updates.tolist()


def test_narrow_margins_take_more_updates_and_stay_under_the_bound():
    sweep = sweep_margin()
    assert (sweep.updates <= sweep.bounds).all()
    assert sweep.updates[:8].mean() > 10 * sweep.updates[-8:].mean()


def test_the_sweep_plots_each_run_at_the_widest_margin_of_its_points(monkeypatch):
    made = []

    def generate_and_keep(*arguments, **keywords):
        made.append(generate(*arguments, **keywords))
        return made[-1]

    monkeypatch.setattr("perceptron_gui.learning.experiments.generate", generate_and_keep)
    scene, figure = scene_of(XOR), MarginSweep()
    (chart,) = figure.charts(figure.with_results(scene))
    margins = [decide(dataset.points, dataset.labels).margin for dataset in made]
    for series in chart.series:
        assert series.x.tolist() == pytest.approx(margins)
    assert chart.series[0].y.tolist() == [trained(each, epochs=10**6).updates for each in made]


def test_shuffles_wait_until_a_drag_pauses(ui, monkeypatch):
    ui.show(data((0, 0, -1), (4, 4, 1), (5, 3, 1)), View(shown=frozenset({"experiment"})))
    view, shuffled = ui.panel("experiment").views["shuffles"], []
    view.repaint()
    ui.settle()

    def note_shuffles(problem, progress):
        shuffled.append(problem)
        return first_shuffles(problem, progress)

    monkeypatch.setattr(background, "PAUSE_MS", 3_600_000)
    monkeypatch.setattr(experiments, "first_shuffles", note_shuffles)
    QTest.mousePress(ui.canvas, LEFT, pos=ui.at(4, 4))
    for x in (3.5, 3, 2.5):
        QTest.mouseMove(ui.canvas, ui.at(x, 4))
        ui.wait(lambda: ui.player.run.problem.dataset is ui.document.dataset)
        view.repaint()
    assert shuffled == []
    ui.workspace.jobs.start_now("FirstShuffles")
    ui.workspace.jobs.start_now("Readings")
    ui.settle()
    assert shuffled == [ui.player.run.problem]
    QTest.mouseRelease(ui.canvas, LEFT, pos=ui.at(2.5, 4))


@pytest.mark.parametrize(
    ("updates", "words"),
    [
        ([12_344], "In one shuffled order, the run converged after 12,344 updates."),
        ([3, 3], "In shuffled orders, 2 of 2 converged. Each took 3 updates."),
    ],
)
def test_equal_shuffles_are_given_no_range_and_the_axis_stays_whole(qapp, updates, words):
    scene = scene_of(LI_HANG)
    result = Shuffles(np.ones((len(updates), 3)), np.array(updates), len(updates))
    scene = replace(scene, lesson=replace(scene.lesson, shuffles=result))
    drawing = Drawing(scene, ShuffledRuns(), QRectF(0, 0, 400, 300))
    assert drawing.words[0] == words
    assert all(text.at[0] + drawing.width_of(text) / 2 < 400 for text in drawing.all("text"))
