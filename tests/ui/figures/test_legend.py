"""Every mark is in the legend, which wraps, and leaves the plot the same size at every step."""

import itertools
import math
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QRectF

from perceptron_gui.files.lessons.folders import example
from perceptron_gui.learning.experiments import shuffle_runs
from tests.ui.figures.recorder import LI_HANG, XOR, Drawing, scene_of

NARROW = QRectF(0, 0, 520, 640)


def crowded(dataset, updates, rule="classic"):
    view = {"unit": "update", "query": (2, 1), "own_line": (0, 4, 4, 0)}
    settings = {"epochs": 9, "rule": rule}
    scene = scene_of(dataset, updates, "proof", "hulls", "own-line", settings=settings, **view)
    lesson = replace(scene.lesson, shuffles=shuffle_runs(scene.problem, 2))
    return replace(scene, lesson=lesson, selection=np.array([0]))


def legend_of(drawing):
    return [stroke.text for stroke in drawing.all("paragraph", size=13)]


def test_the_classes_are_listed_only_where_there_are_no_class_buttons():
    scene = scene_of(LI_HANG, 1)
    assert legend_of(Drawing(scene)) == ["misclassified"]
    on_slide = Drawing(replace(scene, standalone=True))
    entries = on_slide.all("paragraph", size=12)
    assert [entry.text for entry in entries] == ["+1", "−1", "misclassified"]
    assert all(entry.box.top() < on_slide.figure.flat.rect.top() - 12 for entry in entries)


def test_the_legend_lists_three_marks_at_most_and_hides_no_point():
    settings = {"kernel": "rbf", "gamma": 1e6, "test_share": 0.25}
    drawing = Drawing(scene_of(XOR, 2, settings=settings))
    assert len(legend_of(drawing)) == 3
    for entry in drawing.all("paragraph", size=13):
        assert not any(entry.box.contains(*spot) for spot in drawing.figure.flat.spots)


def test_marks_are_named_beside_them_and_no_name_covers_another():
    drawing = Drawing(crowded(LI_HANG, 7, "pocket"))
    wanted = {"before", "working", "your line", "widest margin", "(1, 1)"}
    names = {stroke.text: stroke for stroke in drawing.all("text") if stroke.text in wanted}
    assert set(names) == wanted
    boxes = [
        QRectF(name.at[0] - drawing.width_of(name) / 2, name.at[1] - 8, drawing.width_of(name), 16)
        for name in names.values()
    ]
    assert not any(a.intersects(b) for a, b in itertools.combinations(boxes, 2))
    flat = drawing.figure.flat
    assert math.dist(names["(1, 1)"].at, flat.spots[2]) < 60
    # The line before was x₁ + x₂ = 1.
    distance = abs(drawing.in_data(names["before"].at).sum() - 1) / math.sqrt(2)
    assert distance / flat.viewport.pixel[0] < 30


@pytest.mark.parametrize("rule", ["classic", "pocket"])
@pytest.mark.parametrize("width", [520, 700, 900])
def test_the_plot_keeps_its_size_through_a_run(rule, width):
    rect = QRectF(0, 0, width, 640)
    scenes = [crowded(LI_HANG, updates, rule) for updates in (0, 1, 4, 7, 99)]
    scenes.append(replace(scenes[0], selection=np.arange(0)))
    first, *rest = (Drawing(scene, rect=rect).figure.flat.rect for scene in scenes)
    assert rest == [first] * len(rest)


@pytest.mark.parametrize("updates", range(1, 6))
def test_in_a_crowd_the_visited_points_name_moves_out_and_covers_no_point(updates):
    scene = scene_of(example("clouds").dataset, updates, unit="update")
    drawing = Drawing(scene, rect=QRectF(0, 0, 660, 420))
    (name,) = drawing.all("text", colour=scene.theme.accent)
    offsets = np.abs(drawing.figure.flat.spots - name.at) - (drawing.width_of(name) / 2, 8)
    assert offsets.max(axis=1).min() > drawing.figure.flat.radius
