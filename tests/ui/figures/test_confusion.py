from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QRectF

from perceptron_gui.learning.analysis.confusion import confusion_of
from perceptron_gui.learning.data.dataset import Dataset, class_indices, labels_of
from perceptron_gui.learning.generators import generate
from perceptron_gui.ui.figures.confusion import ConfusionMatrix
from tests.support import data
from tests.ui.figures.recorder import END, LI_HANG, Drawing, scene_of


def on_a_grid(classes, names="0123456789"):
    """Small whole numbers, so that ties are common."""
    points = np.random.RandomState(classes).randint(-2, 3, (60, 2))
    return Dataset(points, labels_of(np.arange(60) % classes), (), tuple(names[:classes]))


@pytest.mark.parametrize("tie", ["mistake", "positive", "negative"])
@pytest.mark.parametrize(
    ("classes", "settings"),
    [
        (2, {}),
        (2, {"learner": "adaline"}),
        (2, {"kernel": "rbf"}),
        (2, {"rule": "averaged", "lift": "product"}),
        (3, {"multiclass": "one-vs-rest"}),
        (10, {"rule": "pocket"}),
    ],
)
def test_it_agrees_with_the_counter_and_with_the_predictions(classes, settings, tie):
    dataset = on_a_grid(classes)
    run = scene_of(dataset, settings={"epochs": 1, "test_share": 0.3, "tie": tie, **settings}).run
    for frame in map(run.frame, range(0, 40, 3)):
        counts = confusion_of(frame)
        assert counts.train.sum() - counts.train.trace() == frame.misclassified
        assert counts.test.sum() - counts.test.trace() == frame.test_misclassified
        true, named = class_indices(dataset.labels), frame.reported.classes(dataset.points)
        plain = np.zeros((classes, classes + 1), int)
        np.add.at(plain, (true, class_indices(named)), 1)
        both = counts.train + counts.test
        assert both.sum(axis=1).tolist() == plain.sum(axis=1).tolist()
        assert (both <= plain)[:, :-1].all()
        assert tie == "mistake" or not both[:, -1].any()


def test_a_tie_that_is_a_mistake_has_a_column_of_its_own():
    dataset = data((1, 0, 1), (0, 1, 1), (0, 2, -1), (3, 0, -1), (-1, 0, -1))
    scene = scene_of(dataset, 1, settings={"no_bias": True, "epochs": 1})  # w = (1, 0)
    assert confusion_of(scene.frame).train.tolist() == [[1, 1, 1], [0, 1, 1]]
    drawing = Drawing(scene, ConfusionMatrix())
    assert drawing.words[0] == "Training points: 3 of 5 misclassified"
    assert drawing.words[drawing.words.index("tie") + 1 :][:6] == list("111011")
    assert "tie" not in Drawing(scene_of(LI_HANG, END), ConfusionMatrix()).words


def test_a_zero_start_has_no_counts():
    words = Drawing(scene_of(LI_HANG), ConfusionMatrix()).words
    assert (words[0], "0" in words) == ("Training points", False)


def test_long_names_get_letters_and_stay_whole_in_a_narrow_dock():
    names = [f"Iris of the kind {number}" for number in range(3)]
    scene = scene_of(on_a_grid(3, names), 5, settings={"epochs": 1, "test_share": 0.2})
    drawing = Drawing(scene, ConfusionMatrix(), QRectF(0, 0, 270, 250))
    assert (drawing.words.count("C"), drawing.words.count(f"C: {names[2]}")) == (2, 2)
    assert f"Test points: {scene.frame.test_misclassified} of 12 misclassified" in drawing.words


def test_large_data_is_counted_in_a_job_and_old_counts_say_that_they_are():
    clouds = generate("clouds", count=40_000, gap=1, noise=0, seed=1)
    figure = ConfusionMatrix()
    scene = figure.with_results(scene_of(clouds, 1, settings={"epochs": 1}))
    assert f"Training points: {scene.frame.misclassified:,} of 40,000 misclassified" in (
        Drawing(scene, figure).words
    )
    figure.with_results = lambda scene: scene  # as in the window, before the job ends
    later = replace(scene, frame=scene.run.last_frame())
    assert Drawing(later, figure).words[-1] == "As after 1 update. Counting…"
