import json

import numpy as np
import pytest

from perceptron_gui.files.lessons.folders import example, example_paths
from perceptron_gui.files.lessons.lesson_file import read_lesson
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.experiments import random_task
from perceptron_gui.learning.geometry.target import STANDARD_SQUARE
from tests.support import data
from tests.ui.driver import RIGHT

MIXED = data((-0.8, 0.5, -1), (-0.6, -0.5, -1), (0.7, 0.6, 1), (0.8, -0.6, 1), (0.9, 0.1, -1))


def labels(ui):
    return ui.document.dataset.labels.tolist()


def stand_upright(ui):
    """Drags the target to x₁ = 0, with +1 on the right."""
    handles = ui.document.lesson.target.handles
    rising = 1 if handles[3] > handles[1] else -1
    ui.drag(handles[:2], (0, -0.9 * rising))
    ui.drag(handles[2:], (0, 0.9 * rising))


def test_it_labels_the_points_and_undo_restores_the_users_own(ui):
    ui.show(MIXED)
    ui.keys("Shift+T")
    assert labels(ui) == [-1, -1, 1, 1, 1]
    assert "changed the class of 1 point" in ui.words()
    ui.keys("Shift+T")
    assert (ui.document.lesson.target, labels(ui)) == (None, [-1, -1, 1, 1, 1])
    ui.keys("Ctrl+Z", "Ctrl+Z")
    assert (ui.document.lesson.target, labels(ui)) == (None, MIXED.labels.tolist())
    assert not ui.window.named_actions["target"].isChecked()


def test_new_and_dragged_points_take_its_class_in_one_step_each(ui):
    ui.show(MIXED)
    ui.keys("Shift+T")
    stand_upright(ui)
    steps = ui.document.undo.index()
    ui.click(-0.4, 0)
    ui.click(0.4, 0, RIGHT)
    ui.drag((-0.8, 0.5), (0.3, 0.5), (-0.3, 0.5), (0.4, 0.5))
    assert (labels(ui), ui.document.undo.index()) == ([1, -1, 1, 1, 1, -1, 1], steps + 3)
    ui.keys("Ctrl+Z")
    assert ui.points[0] == [-0.8, 0.5, -1]
    ui.hover(-0.8, 0.5)
    ui.keys("F")
    assert "Labelled against the target: 1 point." in ui.words()


def test_a_drag_of_a_handle_relabels_as_one_step(ui):
    ui.show(MIXED)
    ui.keys("Shift+T")
    stand_upright(ui)
    before = ui.document.lesson.target
    ui.drag((0, 0.9), (0.5, 0.9), (-0.5, 0.9), (-1, -0.1))
    assert labels(ui) == [1, -1, 1, 1, 1]
    ui.keys("Ctrl+Z")
    assert (ui.document.lesson.target, labels(ui)) == (before, [-1, -1, 1, 1, 1])


def test_the_bar_draws_points_and_targets_in_the_same_square(ui):
    ui.keys("Shift+T")
    assert "The target gives it its class" in ui.words()
    ui.choose("Number of new points", 100)
    for name in ("Random target", "Swap its sides", "New points"):
        before = ui.document.lesson
        ui.press(name)
        target, dataset = ui.document.lesson.target, ui.document.dataset
        assert (target != before.target) != (dataset.points != before.dataset.points).any()
        assert (target.square, len(dataset)) == (STANDARD_SQUARE, 100)
        assert labels(ui) == target.labels(dataset.points).tolist()


@pytest.mark.parametrize(("name", "title"), [("iris", ""), ("target", "A target line")])
def test_new_points_are_not_credited_to_a_published_source(new_window, name, title):
    ui = new_window("--example", name)
    if not ui.document.lesson.target:
        ui.keys("Shift+T")
    ui.press("New points")
    assert (ui.document.lesson.title, ui.document.lesson.credit) == (title, "")


def test_it_is_generated_and_leaves_with_what_it_cannot_label(ui):
    ui.do("generator")
    ui.choose("Shape", "target")
    target, dataset = random_task(60, seed=0)
    assert (ui.document.lesson.target, labels(ui)) == (target, dataset.labels.tolist())
    ui.do("add-class")
    assert (ui.document.lesson.target, ui.window.named_actions["target"].isVisible()) == (
        None,
        False,
    )
    ui.keys("Ctrl+Z")
    ui.do("clear")
    assert ui.document.lesson.target == target
    ui.choose("Shape", "xor")
    assert ui.document.lesson.target is None


def test_the_example_is_presented_and_saved(new_window, tmp_path):
    ui = new_window("--example", "target")
    ui.keys("F5", "End")
    assert ui.words().count("True error: 11.7%") == 1
    assert "Training error: 0%" in ui.words()
    ui.will_save_to(tmp_path / "saved.json")
    ui.do("save")
    assert read_lesson(tmp_path / "saved.json").target == example("target").target is not None


def test_the_experiment_runs_as_it_opens(ui):
    ui.do("experiment")
    ui.choose("Experiment", "generalisation")
    view = ui.panel("experiment").views["generalisation"]
    assert "Means over 100 random targets" in ui.words(view)
    errors, updates = view.figure.charts(ui.workspace.scene())
    true_errors, training_errors = (series.y for series in errors.series)
    assert (np.diff(true_errors) < 0).all()
    assert (training_errors < true_errors / 10).all()
    assert (np.diff(updates.series[0].y) > 0).all()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"target": {"through": [1, 2, 1, 2]}}, "two different points"),
        ({"target": {"through": [0, 0, 1, 1], "square": [1, 1, 0, 1]}}, "target.square"),
        ({"target": {"through": [0, 0, 1]}}, "target.through"),
        ({"features": ["x"], "rows": [[1, 1]]}, "two features and two classes"),
    ],
)
def test_a_damaged_target_is_refused_with_its_cause(tmp_path, change, cause):
    fields = json.loads(example_paths()["target"].read_bytes())
    (tmp_path / "bad.json").write_text(json.dumps({**fields, **change}))
    with pytest.raises(InputError, match=cause):
        read_lesson(tmp_path / "bad.json")
